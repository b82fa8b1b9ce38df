import csv
import io
import json
from urllib.parse import unquote

import av
import pysubs2
import pytest

from tests.cutting_room import ODD_NAME
from tests.search.conftest import MadeUpLibrary
from vire.analysis.transcript import Segment
from vire.concepts.vocabulary import Vocabulary
from vire.exports.lists import write_list
from vire.exports.request import ListExport
from vire.exports.text import file_stem
from vire.search.live import LiveSnapshot
from vire.search.scope import OWNER, Scope

TAPE = "camera_a_take1.mov"


def test_csv_and_json_give_times_frames_words_and_notes(room):
    noted = {"shot": room.shots["ntsc.mov"][1], "note": '@cmd, "x"\nnext'}
    made = room.collection(noted, (ODD_NAME, 0), ("photo.png", 0))
    text = room.export("csv", collection=made)
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))
    clips = json.loads(room.export("json", collection=made))["clips"]
    expected = {
        "start": 1.668333,
        "end": 3.336667,
        "timecode_in": "01:00:59;20",
        "timecode_out": "01:01:01;12",
        "first_frame": 50,
        "last_frame": 99,
        "frame_rate": 29.97,
        "path": str(room.folder / "ntsc.mov"),
    }
    assert {name: clips[0][name] for name in expected} == expected
    assert {name: rows[0][name] for name in expected} == {n: str(v) for n, v in expected.items()}
    assert (clips[0]["note"], clips[0]["transcript"]) == (noted["note"], "=SUM(A1) später")
    assert (rows[0]["note"], rows[0]["transcript"]) == (f"'{noted['note']}", "'=SUM(A1) später")
    assert (rows[1]["name"], rows[1]["transcript"]) == (ODD_NAME, "first words")
    assert (rows[2]["duration"], rows[2]["timecode_in"]) == ("5.0", "")


def test_the_catalogues_fields_follow_the_fixed_columns(room):
    entry = {"external_id": "A-17", "fields": {"note": "theirs", "rights": "+44 ours"}}
    room.call("PATCH", f"/videos/{room.videos['room.wav']}/catalogue", **entry)
    shots = [room.shots["room.wav"][0], room.shots[TAPE][0]]
    listed, plain = csv.DictReader(io.StringIO(room.export("csv", shots=shots), newline=""))
    columns = ["external_id", "note", "catalogue note", "rights"]
    assert [listed[name] for name in columns] == ["A-17", "", "theirs", "'+44 ours"]
    assert [plain[name] for name in columns] == [""] * 4
    catalogue = json.loads(room.export("json", shots=shots))["clips"][0]["catalogue"]
    assert catalogue["fields"] == entry["fields"]


@pytest.mark.parametrize("format", ["csv", "json", "edl", "xml", "otio"])
def test_a_scope_hides_paths_and_words(room, format):
    live = LiveSnapshot(room.database, Vocabulary)
    export = ListExport(format=format, shots=room.shots[TAPE])
    assert b"cutting" in write_list(live, export, OWNER).data
    hidden = write_list(live, export, Scope(hidden_fields=frozenset({"path", "transcript"}))).data
    assert b"cutting" not in hidden
    assert b"first words" not in hidden


def test_a_query_gives_its_hits_and_a_sequence_every_step(database, tmp_path):
    library = MadeUpLibrary(database, tmp_path)
    library.add(5, subtitles=[Segment(5, 6, "harbour"), Segment(13, 14, "lighthouse")])

    def starts(**query):
        written = write_list(library.live, ListExport(format="json", query=query), OWNER)
        assert written.name == "harbour.json"
        return [clip["start"] for clip in json.loads(written.data)["clips"]]

    assert starts(words="harbour", limit=1) == [4]
    assert starts(words="harbour", then=[{"words": "lighthouse"}], limit=1) == [4, 12]


def test_scenes_read_back_as_chapters(room, tmp_path):
    video, expected = room.videos[TAPE], [(0, 4000), (4000, 6000), (6000, 8000)]
    cues = pysubs2.SSAFile.from_string(room.export("vtt", video=video))
    assert [(cue.start, cue.end) for cue in cues] == expected
    assert cues[2].text == "Scene 3"
    file = tmp_path / "chapters"
    file.write_text(room.export("ffmetadata", video=video, title="a=b; #c \\ é"), encoding="utf-8")
    with av.open(file, format="ffmetadata") as read:
        assert [(chapter["start"], chapter["end"]) for chapter in read.chapters()] == expected
        assert read.metadata["title"] == "a=b; #c \\ é"


def test_plain_chapters_are_never_shorter_than_video_sites_take(room):
    lengths = {"Opening": 4, "Short": 8, "Long\none": 3590, "": 20, "End": 9}
    clips = [{"video": room.videos["photo.png"], "end": n, "note": t} for t, n in lengths.items()]
    assert room.export("chapters", clips=clips) == "0:00 Opening\n0:12 Long one\n1:00:02 photo\n"
    assert "2 of 5 were joined" in room.notices


def test_a_title_becomes_a_name_that_every_system_takes(room):
    body = {"format": "edl", "shots": room.shots[TAPE], "title": '../a:"b"\r\n空'}
    stated = room.api.post("/exports", json=body).headers["content-disposition"]
    assert unquote(stated) == "attachment; filename*=UTF-8''-a--b- 空.edl"
    assert [file_stem(title) for title in ("con", "..", "空" * 99)] == ["_con", "export", "空" * 53]


def test_an_export_needs_one_source_with_clips_in_it(room):
    assert "give one of" in room.refusal("POST", "/exports", format="csv")
    assert "give one of" in room.refusal("POST", "/exports", format="csv", video=1, collection=1)
    assert "no clips" in room.refusal(
        "POST", "/exports", format="csv", collection=room.collection()
    )
    assert "no shot" in room.refusal("POST", "/exports", 404, format="csv", shots=[10**9])
