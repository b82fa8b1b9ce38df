import io
import json

import av
import cv2
import numpy as np
import pytest

from tests.browser.numbered import RATE, SOUND_RATE, number_in, numbered, write_numbered
from tests.recordings import hiss, write_sound
from vire.media.container import MediaError
from vire.media.streaming import seeking
from vire.media.streaming.converting import convert
from vire.media.streaming.probing import browser_type
from vire.media.streaming.request import Request
from vire.media.video import open_video


def facts_of(path):
    """Kind, origin and duration, as indexing finds them."""
    with open_video(path) as video:
        count = sum(1 for _ in (video.frames() if video.has_picture else video.sound_times()))
        kind = "sound" if not video.has_picture else "video" if count > 1 else "still"
        return kind, video.origin, video.duration


def converted(path, start=0.0, track=None):
    output, types = io.BytesIO(), []
    convert(path, Request(*facts_of(path), start, track), output, types.append)
    return types[0], output.getvalue()


def pictures(data):
    with av.open(io.BytesIO(data)) as container:
        return [(f.time, f.to_ndarray(format="rgb24")) for f in container.decode(video=0)]


def numbers(data):
    return [number_in(image) for _, image in pictures(data)]


def sound(data):
    with av.open(io.BytesIO(data)) as container:
        return np.hstack([frame.to_ndarray() for frame in container.decode(audio=0)])


def pitches(data):
    spectra = np.abs(np.fft.rfft(sound(data)[:, 4800 : 4800 + SOUND_RATE // 2]))
    return (2 * spectra.argmax(axis=1)).tolist()


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("late.mp4", "libx264", {"late": 10}),
        ("late.ts", "mpeg2video", {"late": 7}),
        ("late.mkv", "libx264", {"late": 3, "tracks": [(0, 9, [440])], "sound": "ac3"}),
        ("plain.mpg", "mpeg1video", {}),
        ("plain.avi", "mpeg4", {}),
        ("master.mov", "prores", {"pixels": "yuv422p10le"}),
    ],
)
def test_a_conversion_runs_from_the_frame_asked_for_to_the_last(tmp_path, name, codec, options):
    path = write_numbered(tmp_path / name, codec, seconds=4, **options)
    for first in (0, 47, 99):
        _, data = converted(path, first / RATE)
        assert numbers(data) == list(range(first, 100))
        assert pictures(data)[0][0] == 0


def test_the_very_end_gives_the_last_frame(tmp_path):
    path = write_numbered(tmp_path / "a.mp4", seconds=2, tracks=[(0, 2, [440])])
    assert numbers(converted(path, 2.0)[1]) == [49]


@pytest.mark.parametrize("name", ["long.ts", "long.avi"])
def test_a_late_start_does_not_decode_what_comes_long_before(tmp_path, monkeypatch, name):
    path = write_numbered(tmp_path / name, "mpeg2video", seconds=30, size=(160, 96))
    decoded, original = [], seeking._decoded
    monkeypatch.setattr(
        seeking, "_decoded", lambda p: (decoded.append(1) or f for f in original(p))
    )
    assert numbers(converted(path, 29.0)[1]) == list(range(725, 750))
    assert len(decoded) < 6 * RATE


def test_joined_recordings_are_timed_as_indexing_times_them(tmp_path):
    parts = [write_numbered(tmp_path / f"{n}.ts", "mpeg2video", late=n) for n in (100, 0)]
    joined = tmp_path / "joined.ts"
    joined.write_bytes(b"".join(part.read_bytes() for part in parts))
    assert numbers(converted(joined, 10.0)[1]) == list(range(100, 150))


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_turned_video_comes_upright(tmp_path, turn):
    path = write_numbered(tmp_path / "phone.mp4", seconds=1, size=(180, 320), turn=turn)
    _, image = pictures(converted(path, 0.2)[1])[0]
    assert np.abs(image - numbered(5, (180, 320)).astype(int)).mean() < 5


@pytest.mark.parametrize(
    ("size", "expected"), [((1920, 1080), (720, 1280)), ((1080, 1920), (1280, 720))]
)
def test_large_pictures_are_reduced_to_720p(tmp_path, size, expected):
    path = write_numbered(tmp_path / "large.avi", "mpeg4", seconds=0.08, size=size)
    assert pictures(converted(path)[1])[0][1].shape[:2] == expected


def test_each_microphone_can_be_heard_alone(tmp_path):
    tracks = [(0, 2, [300, 500]), (0, 2, [700, 900])]
    path = write_numbered(tmp_path / "camera.mov", seconds=2, tracks=tracks, sound="pcm_s16le")
    heard = {track: pitches(converted(path, 1, track)[1]) for track in (None, "1", "0.1", "1.0")}
    assert heard == {None: [300, 500], "1": [700, 900], "0.1": [500, 500], "1.0": [700, 700]}
    for absent in ("2", "1.2"):
        with pytest.raises(MediaError, match=f"no sound track {absent}"):
            converted(path, 0, absent)


def test_sound_keeps_its_place_with_silence_around_it(tmp_path):
    options = {"seconds": 4, "late": 1, "tracks": [(3, 4, [440])], "sound": "pcm_s16le"}
    samples = sound(converted(write_numbered(tmp_path / "a.mkv", **options), 1.0)[1])[0]
    loud = np.flatnonzero(np.abs(samples) > 0.1) / SOUND_RATE
    assert (loud[0], loud[-1]) == pytest.approx((1, 2), abs=0.005)
    assert len(samples) / SOUND_RATE == pytest.approx(3, abs=0.03)


def test_sound_alone_and_stills_are_converted(tmp_path):
    eight = write_sound(tmp_path / "eight.wav", np.tile(hiss(32_000), (8, 1)))
    media_type, data = converted(eight, 0.5, "0.7")
    assert media_type == 'audio/mp4; codecs="mp4a.40.2"'
    assert sound(data).shape[1] / SOUND_RATE == pytest.approx(1.5, abs=0.03)
    cv2.imwrite(str(tmp_path / "scan.tiff"), numbered(77)[..., ::-1])
    media_type, data = converted(tmp_path / "scan.tiff")
    assert (media_type, numbers(data)) == ("image/png", [77])


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("a.mp4", {"tracks": [(0, 1, [440])]}, 'video/mp4; codecs="avc1.640028, mp4a.40.2"'),
        ("a.webm", {"codec": "libvpx"}, 'video/webm; codecs="vp8"'),
        ("a.mkv", {}, 'video/x-matroska; codecs="avc1.640028"'),
        ("ac3.mp4", {"tracks": [(0, 1, [440])], "sound": "ac3"}, None),
        ("422.mp4", {"pixels": "yuv422p"}, None),
        ("a.mov", {"codec": "prores", "pixels": "yuv422p10le"}, None),
        ("a.ts", {}, None),
    ],
)
def test_only_what_browsers_decode_is_offered_as_it_is(tmp_path, name, options, expected):
    assert browser_type(write_numbered(tmp_path / name, seconds=1, **options)) == expected


@pytest.mark.parametrize(("name", "expected"), [("a.jpg", "image/jpeg"), ("a.tiff", None)])
def test_the_types_of_stills(tmp_path, name, expected):
    cv2.imwrite(str(tmp_path / name), numbered(0))
    assert browser_type(tmp_path / name) == expected


def test_every_sample_format_converts_to_the_frame_that_indexing_saw(data):
    for name in json.loads((data / "formats" / "expected.json").read_text()):
        path = data / "formats" / name
        kind, origin, duration = facts_of(path)
        start, output = max(0.0, duration - 0.3), io.BytesIO()
        convert(path, Request(kind, origin, duration, start), output, lambda _: None)
        if kind == "sound":
            assert sound(output.getvalue()).any(), name
            continue
        with open_video(path) as video:
            for frame in video.frames():
                if frame.time > start + 0.002:
                    break
                shown = frame
            _, image = pictures(output.getvalue())[0]
            expected = shown.rgb(image.shape[1::-1])
        coarse = [cv2.resize(i, (32, 32), interpolation=cv2.INTER_AREA) for i in (image, expected)]
        assert cv2.absdiff(*coarse).mean() < 5, name
