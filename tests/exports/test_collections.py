import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from tests.cutting_room import NTSC, write_tape
from vire.store import clips as stored_clips
from vire.store.generations import remove_videos

TAPE = "camera_a_take1.mov"


def test_clips_come_from_shots_and_ranges_with_what_the_page_shows(room):
    free = {"video": room.videos["ntsc.mov"], "start": 2.002, "end": 5.005, "note": "a <b>\r\nc"}
    made = room.collection((TAPE, 1), free, ("photo.png", 0), ("room.wav", 0))
    shot, ranged, still, sound = room.clips(made)
    assert (shot["start"], shot["end"], shot["video"]["name"]) == (2, 4, TAPE)
    assert (shot["timecode_in"], shot["timecode_out"]) == ("10:01:00:00", "10:01:02:00")
    assert (ranged["timecode_in"], ranged["note"]) == ("01:01:00;02", "a <b>\nc")
    assert [shot["shot"], ranged["shot"]] == [room.shots[TAPE][1], room.shots["ntsc.mov"][1]]
    assert room.api.get(f"http://localhost{ranged['thumbnail']}").content == b"-"
    assert (still["end"], still["timecode_in"], sound["thumbnail"]) == (5, None, None)
    listed = room.call("GET", f"/collections/{made}")
    assert (listed["clip_count"], listed["duration"]) == (4, pytest.approx(2 + 3.003 + 5 + 8))
    assert room.call("GET", f"/collections/{made}/clips?offset=1&limit=2")["clips"] == [
        ranged,
        still,
    ]


def test_a_clip_is_trimmed_by_seconds_or_by_source_timecode(room):
    made = room.collection(("ntsc.mov", 1), ("camera_a_take2.mov", 0))
    ntsc, midnight = (f"/collections/{made}/clips/{clip['id']}" for clip in room.clips(made))
    trimmed = room.call("PATCH", ntsc, start="01:00:59:29", end="01:01:00;02")
    assert (trimmed["start"], trimmed["end"]) == (float(59 / NTSC), float(60 / NTSC))
    assert room.call("PATCH", ntsc, end=4)["start"] == trimmed["start"]
    assert room.call("PATCH", midnight, end="00:00:01:00")["end"] == 3
    for skipped_or_outside in ("01:01:00;00", "01:00:57;29", "01:00:59;30", "soon"):
        assert "runs from 01:00:58;00" in room.refusal("PATCH", ntsc, start=skipped_or_outside)
    assert "must come before" in room.refusal("PATCH", ntsc, start=4)
    assert "cannot end after 6.673" in room.refusal("PATCH", ntsc, end=7)


def test_any_series_of_edits_agrees_with_a_plain_list(room, monkeypatch):
    monkeypatch.setattr(stored_clips, "_SPACING", 2)
    chance, made = random.Random(3), room.collection()
    path, order, removed = f"/collections/{made}/clips", [], set()
    for _ in range(60):
        some = chance.sample(order, min(len(order), chance.randint(1, 3)))
        before = chance.choice([None, *(clip for clip in order if clip not in some)])
        action = chance.choice(["add", "move", "move", "remove", "restore"]) if order else "add"
        if action in ("remove", "restore"):
            room.call("POST", f"{path}/{action}", clips=some)
            removed = removed | set(some) if action == "remove" else removed - set(some)
        else:
            if action == "add":
                new = [{"shot": shot} for shot in room.shots[TAPE][: chance.randint(1, 4)]]
                some = room.call("POST", path, clips=new, before=before)["added"]
            else:
                room.call("POST", f"{path}/move", clips=some, before=before)
            order = [clip for clip in order if clip not in some]
            place = order.index(before) if before else len(order)
            order[place:place] = some
        assert [clip["id"] for clip in room.clips(made)] == [n for n in order if n not in removed]


def test_what_was_removed_comes_back_whole_for_thirty_days(room):
    made = room.collection(
        (TAPE, 0), {"shot": room.shots[TAPE][1], "end": 3, "note": "x"}, (TAPE, 2)
    )
    path, before = f"/collections/{made}", room.clips(made)
    room.call("POST", f"{path}/clips/remove", clips=[before[1]["id"]])
    assert room.call("GET", f"{path}/order")["clips"] == [before[0]["id"], before[2]["id"]]
    room.call("DELETE", path)
    assert "no collection" in room.refusal("GET", f"{path}/clips", 404)
    assert made in [c["id"] for c in room.call("GET", "/collections?removed=true")["collections"]]
    assert room.call("POST", f"{path}/restore")["clip_count"] == 2
    room.call("POST", f"{path}/clips/restore", clips=[before[1]["id"]])
    assert room.clips(made) == before

    room.call("DELETE", path)
    with room.database.write() as connection:
        connection.execute(text("UPDATE collections SET removed = removed - interval '31 days'"))
    room.call("DELETE", f"/collections/{room.collection()}")
    room.refusal("POST", f"{path}/restore", 404)


def test_a_clip_outlives_its_video_and_finds_it_under_a_new_name(room, tmp_path):
    file = room.enter(write_tape(tmp_path / "old name.mov", timecode="05:00:00:00"))
    made = room.collection((file.name, 1))
    with room.database.write() as connection:
        remove_videos(connection, [room.videos[file.name]])
    (clip,) = room.clips(made)
    assert (clip["name"], clip["video"], clip["timecode_in"]) == (file.name, None, "05:00:02:00")
    room.enter(file.rename(tmp_path / "new.mov"))
    (clip,) = room.clips(made)
    assert (clip["name"], clip["shot"]) == ("new.mov", room.shots["new.mov"][1])


def test_editors_at_the_same_time_lose_nothing(room):
    made = room.collection((TAPE, 1))
    path, shared = f"/collections/{made}/clips", room.clips(made)[0]["id"]

    def edit(n):
        new = [{"shot": shot, "note": f"{n}"} for shot in room.shots[TAPE]]
        room.call("POST", path, clips=new, before=shared)
        room.call("PATCH", f"{path}/{shared}", note=f"by {n}", previous_note="")
        room.call("PATCH", f"{path}/{shared}", **({"start": 1} if n % 2 else {"end": 5}))

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(edit, range(6)))
    *added, clip = room.clips(made)
    assert sorted(each["note"] for each in added[::4]) == list("012345")
    assert [each["start"] for each in added] == [0, 2, 4, 6] * 6
    assert (clip["start"], clip["end"]) == (1, 5)
    assert sorted(clip["note"].splitlines()) == [f"by {n}" for n in range(6)]


def test_what_is_held_already_can_be_passed_over(room):
    made = room.collection((TAPE, 1))
    new = [{"shot": room.shots[TAPE][n]} for n in (1, 2, 2)]
    assert (
        len(room.call("POST", f"/collections/{made}/clips", clips=new, repeat=False)["added"]) == 1
    )


def test_bad_requests_name_their_cause_and_change_nothing(room, monkeypatch):
    made, other = room.collection((TAPE, 0)), room.collection((TAPE, 0))
    path, good = f"/collections/{made}/clips", {"shot": room.shots[TAPE][0]}
    before, foreign = room.clips(made), room.clips(other)[0]["id"]
    assert "no shot 999999" in room.refusal("POST", path, 404, clips=[good, {"shot": 999_999}])
    assert "no video 999999" in room.refusal("POST", path, 404, clips=[{"video": 999_999}])
    assert "either shot or video" in room.refusal("POST", path, clips=[{"start": 1}])
    assert "has no clip" in room.refusal("POST", f"{path}/remove", 404, clips=[foreign])
    assert "has no clip" in room.refusal("PATCH", f"{path}/{foreign}", 404, note="x")
    for unstorable in ("a\0", "\ud800"):
        assert "note" in room.refusal("POST", path, clips=[good | {"note": unstorable}])
    for name in (" ", "a\nb", "x" * 201):
        assert "name" in room.refusal("PATCH", f"/collections/{made}", name=name)
    monkeypatch.setattr(stored_clips, "MOST_CLIPS", 2)
    assert "at most 2 clips" in room.refusal("POST", path, clips=[good, good])
    assert room.clips(made) == before
