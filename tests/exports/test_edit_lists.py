import re
from fractions import Fraction
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import opentimelineio as otio
import pytest

from tests.cutting_room import FILM, FRAMES, ODD_NAME, SHOT, TAPES, write_tape
from vire.store.generations import remove_videos

ADAPTERS = {"otio": "otio_json", "xml": "fcp_xml", "edl": "cmx_3600"}
TAKE_1, TAKE_2, NTSC_TAPE = "camera_a_take1.mov", "camera_a_take2.mov", "ntsc.mov"


def read_back(room, format, read_at=25, **fields):
    options = {"rate": float(read_at)} if format == "edl" else {}
    return otio.adapters.read_from_string(
        room.export(format, **fields), ADAPTERS[format], **options
    )


def spans(track):
    ranges = [clip.source_range for clip in track.find_clips()]
    return [(round(r.start_time.value, 3), round(r.duration.value, 3)) for r in ranges]


def events(edl):
    return [line.split() for line in edl.splitlines() if re.match(r"\d{3} ", line)]


@pytest.mark.parametrize("format", ADAPTERS)
@pytest.mark.parametrize("name", [ODD_NAME, TAKE_1, NTSC_TAPE])
@pytest.mark.parametrize("handles", [0, 1])
def test_every_cut_reads_back_on_its_frame_with_its_sound(room, format, name, handles):
    rate, timecode, sounds = TAPES[name]
    made = room.collection((name, 3), (name, 0), (name, 1))
    timeline = read_back(room, format, rate, collection=made, handles=handles)
    first, extra = otio.opentime.from_timecode(timecode, float(rate)).value, round(handles * rate)
    edges = [(max(0, n * SHOT - extra), min(FRAMES, (n + 1) * SHOT + extra)) for n in (3, 0, 1)]
    assert len(timeline.audio_tracks()) == (2 if format == "edl" else len(sounds))
    assert len(timeline.video_tracks()) == 1
    for track in timeline.tracks:
        assert spans(track) == [(first + start, stop - start) for start, stop in edges]
        assert [clip.name for clip in track] == [name] * 3
    assert (timeline.name, room.notices) == ("Selects", "")
    if format != "edl":
        reference = timeline.tracks[0][0].media_reference
        assert unquote(urlsplit(reference.target_url).path) == str(room.folder / name)
        assert reference.target_url.isascii()
        available = reference.available_range
        assert (available.start_time.value, available.duration.value) == (first, FRAMES)
        assert timeline.global_start_time.rate == pytest.approx(float(rate))


@pytest.mark.parametrize(
    ("name", "mode", "times"),
    [
        (ODD_NAME, "NON-DROP", "01:01:00:02 01:01:02:04 01:00:00:00 01:00:02:02"),
        (TAKE_1, "NON-DROP", "10:01:00:00 10:01:02:00 01:00:00:00 01:00:02:00"),
        (NTSC_TAPE, "DROP", "01:00:59;20 01:01:01;12 01:00:00;00 01:00:01;20"),
    ],
)
def test_an_edl_states_its_counting_and_crosses_the_minute(room, name, mode, times):
    edl = room.export("edl", shots=[room.shots[name][1]], title="A\nB")
    assert edl.startswith(f"TITLE: A B\r\nFCM: {mode} FRAME\r\n")
    assert events(edl)[0][2:] == ["AA/V", "C", *times.split()]
    file = ElementTree.fromstring(room.export("xml", shots=room.shots[name])).find(".//file")
    stated = [file.findtext(f"timecode/{tag}") for tag in ("string", "displayformat")]
    assert stated == [TAPES[name][1], "DF" if mode == "DROP" else "NDF"]


def test_an_edl_keeps_reels_apart_notes_in_comments_and_counts_past_midnight(room):
    noted = {"shot": room.shots[TAKE_2][1], "note": "one\n002  BL V C\u2028two"}
    made = room.collection((TAKE_1, 0), noted, ("photo.png", 0), ("room.wav", 0), (TAKE_1, 1))
    edl = room.export("edl", collection=made)
    assert [event[1:3] + event[4:6] for event in events(edl)] == [
        ["CAMERAAT", "AA/V", "10:00:58:00", "10:01:00:00"],
        ["RAATAKE2", "V", "24:00:00:00", "24:00:02:00"],
        ["PHOTO", "V", "00:00:00:00", "00:00:05:00"],
        ["ROOM", "A", "09:00:00:00", "09:00:08:00"],
        ["CAMERAAT", "AA/V", "10:01:00:00", "10:01:02:00"],
    ]
    assert "* COMMENT: one 002  BL V C two\r\n" in edl
    assert "passes midnight" in room.notices
    assert spans(read_back(room, "edl", collection=made).video_tracks()[0])[1] == (2_160_000, 50)
    many = [room.shots[TAKE_1][0]] * 1000
    assert len(events(room.export("edl", shots=many[1:]))) == 999
    assert "at most 999" in room.refusal("POST", "/exports", format="edl", shots=many)


@pytest.mark.parametrize("format", ["otio", "xml"])
def test_each_kind_of_source_lies_on_the_tracks_that_it_has(room, format, tmp_path):
    room.enter(
        write_tape(tmp_path / f"{format}.mov", sounds=[2, 1], timecode=f"0{len(format)}:00:00:00")
    )
    noted = {"shot": room.shots[TAKE_2][0], "note": "a & <b>\x0b"}
    clips = (TAKE_1, 0), noted, ("room.wav", 0), ("photo.png", 0), (f"{format}.mov", 0)
    timeline = read_back(room, format, collection=room.collection(*clips))
    starts = [
        [c.range_in_parent().start_time.value for c in t.find_clips()] for t in timeline.tracks
    ]
    assert starts == [[0, 50, 300, 425], [425], [0, 100, 425], [0]]
    assert [marker.name for marker in timeline.tracks[0][1].markers] == ["a & <b>"]
    assert spans(timeline.tracks[2])[1] == (9 * 3600 * 25, 200)


def test_xml_links_picture_and_sound_and_names_each_channel(room, tmp_path):
    room.enter(write_tape(tmp_path / "three.mov", sounds=[1, 2]))
    made = room.collection((TAKE_2, 0), ("room.wav", 0), ("three.mov", 0), ("three.mov", 1))
    root = ElementTree.fromstring(room.export("xml", collection=made))
    tracks = {kind: root.findall(f"sequence/media/{kind}/track") for kind in ("video", "audio")}
    channels = [[n.text for n in t.findall(".//sourcetrack/trackindex")] for t in tracks["audio"]]
    assert channels == [["2", "2"], ["3", "3"], ["1", "1", "1"]]
    links = [(item, link) for item in root.iter("clipitem") for link in item.findall("link")]
    assert len(links) == 2 * 4 * 4
    for item, link in links:
        track = tracks[link.findtext("mediatype")][int(link.findtext("trackindex")) - 1]
        linked = track.findall("clipitem")[int(link.findtext("clipindex")) - 1]
        assert linked.get("id") == link.findtext("linkclipref")
        assert linked.findtext("start") == item.findtext("start")
    first_uses = {file.get("id"): file for file in reversed(list(root.iter("file")))}
    assert [len(file.findall("pathurl")) for file in first_uses.values()] == [1, 1, 1]


def test_mixed_rates_keep_their_speed_and_stay_inside_their_shots(room):
    made = room.collection((NTSC_TAPE, 1), (TAKE_1, 1), (TAKE_1, 2), (ODD_NAME, 1))
    track = read_back(room, "otio", collection=made).tracks[0]
    assert [clip.duration().rescaled_to(25).value for clip in track] == pytest.approx(
        [41, 50, 50, 52]
    )
    assert track[0].source_range.start_time.to_timecode() == "01:00:59;20"
    item = ElementTree.fromstring(room.export("xml", collection=made)).find(".//clipitem")
    assert [item.findtext(tag) for tag in ("in", "out", "file/rate/timebase")] == ["42", "83", "30"]
    edl = room.export("edl", collection=made, rate=59.94)
    assert [line[5:] for line in edl.splitlines() if line.startswith("FCM")] == [
        "NON-DROP FRAME",
        "DROP FRAME",
        "NON-DROP FRAME",
    ]
    assert events(edl)[0][4:6] == ["01:00:59;40", "01:01:01;24"]
    assert "recounted at 59.94" in room.notices
    for rate in ("23.976", "24000/1001", 23.98):
        timeline = read_back(room, "otio", collection=made, rate=rate)
        assert timeline.global_start_time.rate == float(FILM)
    assert "choose one of" in room.refusal(
        "POST", "/exports", format="edl", collection=made, rate=7
    )


@pytest.mark.parametrize("format", ADAPTERS)
def test_offline_and_missing_clips_keep_their_place_or_are_skipped(room, format, tmp_path):
    offline, gone = (
        room.enter(
            write_tape(tmp_path / f"{name}.mov", Fraction(25), f"0{n}:{ord(format[0]) % 60}:00:00")
        )
        for n, name in enumerate(["offline", "gone"])
    )
    made = room.collection((offline.name, 0), (gone.name, 1), (TAKE_1, 0))
    before = spans(read_back(room, format, collection=made).tracks[0])
    offline.unlink()
    with room.database.write() as connection:
        remove_videos(connection, [room.videos[gone.name]])
    track = read_back(room, format, collection=made).tracks[0]
    assert (spans(track), track[1].name) == (before, "gone.mov")
    assert "offline.mov, gone.mov cannot be reached" in room.notices
    assert (
        spans(read_back(room, format, collection=made, skip_missing=True).tracks[0]) == before[2:]
    )
    assert "cannot be reached" in room.refusal("POST", "/renders", format="mp4", collection=made)


def test_a_videos_scenes_are_an_edit_list_too(room):
    track = read_back(room, "otio", video=room.videos[TAKE_1]).tracks[0]
    assert [length for _, length in spans(track)] == [100, 50, 50]
    assert [clip.markers[0].name for clip in track] == ["Scene 1", "Scene 2", "Scene 3"]


def test_footage_that_an_editor_may_count_otherwise_is_named(room, tmp_path):
    steady = [40 * n for n in range(FRAMES)]
    timings = {
        "steady.mkv": steady,
        "steady.mp4": steady,
        # One frame is lost, which hardly changes the mean rate.
        "dropped.mp4": [time + 40 * (time > 4000) for time in steady],
        "uneven.mkv": [time + 40 * (time > 400) for time in steady],
        "late.mp4": [time + 1000 for time in steady],
    }
    files = [room.enter(write_tape(tmp_path / name, times=t)) for name, t in timings.items()]
    room.export("xml", shots=[room.shots[file.name][1] for file in files])
    assert room.notices.startswith("The frame rate of dropped.mp4, uneven.mkv varies")
    assert "The picture of late.mp4 begins after a blank" in room.notices
