import io
import json
import wave
from functools import cache
from itertools import pairwise

import av
import cv2
import numpy as np
import pytest

from tests.browser.numbered import RATE, SOUND_RATE, number_in, numbered, write_long, write_numbered
from tests.recordings import hiss, write_sound
from vire.media.container import MediaError
from vire.media.streaming import seeking
from vire.media.streaming.converting import piece
from vire.media.streaming.probing import browser_type
from vire.media.streaming.request import Request, last_piece
from vire.media.streaming.single import frame_times, png
from vire.media.video import open_video


@cache
def facts_of(path):
    """Kind, origin and duration, as indexing finds them."""
    with open_video(path) as video:
        count = sum(1 for _ in (video.frames() if video.has_picture else video.sound_times()))
        kind = "sound" if not video.has_picture else "video" if count > 1 else "still"
        return kind, video.origin, video.duration


def request_for(path, start, track=None):
    return Request(*facts_of(path), start, track)


def converted(path, *numbers, track=None):
    """The type, and these pieces end to end."""
    made = [piece(path, request_for(path, n, track)).partition(b"\n") for n in numbers]
    return made[0][0].decode(), [body for _, _, body in made]


def decoded(pieces, **stream):
    for body in pieces:
        with av.open(io.BytesIO(body)) as container:
            yield from container.decode(**stream)


def pictures(pieces):
    return [(f.time, f.to_ndarray(format="rgb24")) for f in decoded(pieces, video=0)]


def numbers(data):
    return [number_in(image) for _, image in pictures(data)]


def packets(pieces, **stream):
    for body in pieces:
        with av.open(io.BytesIO(body)) as container:
            yield from (packet for packet in container.demux(**stream) if packet.size)


def sound(pieces):
    """Through one decoder, as in a browser."""
    decoder = av.CodecContext.create("aac", "r")
    with av.open(io.BytesIO(pieces[0])) as container:
        decoder.extradata = container.streams.audio[0].codec_context.extradata
    blocks = [av.Packet(bytes(packet)) for packet in packets(pieces, audio=0)]
    return np.hstack([frame.to_ndarray() for block in blocks for frame in decoder.decode(block)])


@pytest.fixture
def decoded_frames(monkeypatch):
    """Counts what seeking decodes, of picture and sound."""
    count, original = [], seeking._decoded
    monkeypatch.setattr(seeking, "_decoded", lambda p: (count.append(1) or f for f in original(p)))
    return count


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
        ("hevc.mp4", "libx265", {"options": {"preset": "ultrafast", "g": "60"}}),
        ("plain.avi", "mpeg4", {}),
        ("reordered.avi", "libx264", {}),
        ("bare.h264", "libx264", {}),
        ("open.m2v", "mpeg2video", {"options": {"bf": "2", "g": "12"}}),
        ("master.mov", "prores", {"pixels": "yuv422p10le"}),
    ],
)
def test_pieces_hold_every_frame_at_its_time_in_any_order(tmp_path, name, codec, options):
    path = write_numbered(tmp_path / name, codec, seconds=4, **options)
    _, (d, c, a, b) = converted(path, 3, 2, 0, 1)
    shown = pictures([a, b, c, d])
    assert [number_in(image) for _, image in shown] == list(range(100))
    assert [time for time, _ in shown] == pytest.approx(np.arange(100) / RATE, abs=1e-4)
    around = frame_times(path, request_for(path, 2.5))
    assert around == pytest.approx(np.arange(37, 89) / RATE, abs=1e-4)


def test_a_varying_rate_is_kept_and_a_held_picture_leaves_no_gap(tmp_path):
    ticks = [0, 1, 3, 24, 26, 80, 81, 99]
    path = write_numbered(tmp_path / "screen.mkv", ticks=ticks, options={"bf": "0"})
    _, pieces = converted(path, 3, 2, 1, 0)
    first_seen = {number_in(image): time for time, image in pictures(pieces[::-1])[::-1]}
    assert [first_seen[n] * RATE for n in range(len(ticks))] == pytest.approx(ticks)
    for one, following in pairwise(packets(pieces[::-1], video=0)):
        assert 0 < one.duration == following.pts - one.pts <= 0.101 / one.time_base
    assert frame_times(path, request_for(path, 2.1)) == [1.04, 3.2]


def test_the_run_up_is_hurried_and_following_pieces_need_none(tmp_path, decoded_frames):
    path = write_numbered(tmp_path / "a.mkv", options={"g": "999", "sc_threshold": "0"})
    assert numbers(converted(path, 2, 3, 5)[1]) == [*range(50, 100), *range(125, 150)]
    assert len(decoded_frames) < 140


@pytest.mark.parametrize("name", ["long.ts", "long.mpg", "long.avi"])
def test_a_late_start_does_not_decode_what_comes_long_before(tmp_path, decoded_frames, name):
    path = write_long(tmp_path / name, minutes=2)
    assert numbers(converted(path, 115)[1]) == list(range(75, 100))
    assert len(decoded_frames) < 400


def test_joined_recordings_are_timed_as_indexing_times_them(tmp_path, decoded_frames):
    options = {"options": {"bf": "2", "g": "12"}}
    parts = [
        write_numbered(tmp_path / f"{n}.ts", "mpeg2video", late=n, **options) for n in (100, 0)
    ]
    joined = tmp_path / "joined.ts"
    joined.write_bytes(b"".join(part.read_bytes() for part in parts))
    assert numbers(converted(joined, 10)[1]) == list(range(100, 125))
    assert len(decoded_frames) < 50
    assert numbers(converted(joined, 5, 6)[1]) == [*range(125, 150), *range(25)]


@pytest.mark.parametrize("turn", [1, 2, 3])
def test_turned_video_comes_upright(tmp_path, turn):
    path = write_numbered(tmp_path / "phone.mp4", seconds=1, size=(180, 320), turn=turn)
    _, image = pictures(converted(path, 0)[1])[5]
    assert np.abs(image - numbered(5, (180, 320)).astype(int)).mean() < 5


@pytest.mark.parametrize(
    ("size", "expected"), [((1920, 1080), (720, 1280)), ((1080, 1920), (1280, 720))]
)
def test_large_pictures_are_reduced_to_720p(tmp_path, size, expected):
    path = write_numbered(tmp_path / "large.avi", "mpeg4", seconds=0.08, size=size)
    assert pictures(converted(path, 0)[1])[0][1].shape[:2] == expected


def test_each_microphone_can_be_heard_alone(tmp_path):
    tracks = [(0, 2, [300, 500]), (0, 2, [700, 900])]
    path = write_numbered(tmp_path / "camera.mov", seconds=2, tracks=tracks, sound="pcm_s16le")
    heard = {
        track: pitches(converted(path, 1, track=track)[1]) for track in (None, "1", "0.1", "1.0")
    }
    assert heard == {None: [300, 500], "1": [700, 900], "0.1": [500, 500], "1.0": [700, 700]}
    for absent in ("2", "1.2"):
        with pytest.raises(MediaError, match=f"no sound track {absent}"):
            converted(path, 0, track=absent)


def test_sound_keeps_its_place_with_silence_around_it(tmp_path):
    options = {"seconds": 4, "late": 1, "tracks": [(3, 4, [440])], "sound": "pcm_s16le"}
    samples = sound(converted(write_numbered(tmp_path / "a.mkv", **options), 0, 1, 2, 3)[1])[0]
    loud = np.flatnonzero(np.abs(samples) > 0.1) / SOUND_RATE
    assert (loud[0], loud[-1]) == pytest.approx((2, 3), abs=0.005)
    assert len(samples) / SOUND_RATE == pytest.approx(4, abs=0.03)


def test_sound_runs_through_the_joins_without_a_click(tmp_path):
    path = write_numbered(tmp_path / "a.mov", seconds=4, tracks=[(0, 4, [443])], sound="pcm_s16le")
    pieces = converted(path, 3, 2, 1, 0)[1][::-1]
    assert [packet.pts for packet in packets(pieces, audio=0)] == list(range(0, 188 * 1024, 1024))
    heard = sound(pieces)[0, :190_000]
    tone = 0.3 / 2**0.5 * np.sin(2 * np.pi * 443 * np.arange(len(heard)) / SOUND_RATE)
    assert np.abs(heard - tone)[4800:].max() < 0.01


def test_sound_alone_and_stills_are_converted(tmp_path):
    eight = write_sound(tmp_path / "eight.wav", np.tile(hiss(32_000), (8, 1)))
    media_type, data = converted(eight, 0, 1, track="0.7")
    assert media_type == 'audio/mp4; codecs="mp4a.40.2"'
    assert sound(data).shape[1] / SOUND_RATE == pytest.approx(2, abs=0.03)
    cv2.imwrite(str(tmp_path / "scan.tiff"), numbered(77)[..., ::-1])
    assert numbers([png(tmp_path / "scan.tiff", Request("still", 0, 0))]) == [77]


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
        kind, _, duration = facts_of(path)
        start, last = max(0.0, duration - 0.3), last_piece(duration)
        _, pieces = converted(path, last)
        if kind == "sound":
            assert sound(pieces).any(), name
            continue
        with open_video(path) as video:
            times = []
            for frame in video.frames():
                times.append(frame.time)
                if frame.time <= start + 0.0005:
                    shown = frame
            frames = [f for f in decoded(pieces, video=0) if f.time <= start + 0.0005]
            image = frames[-1].to_ndarray(format="rgb24")
            expected = shown.rgb(image.shape[1::-1])
        around = frame_times(path, request_for(path, start))
        assert around == pytest.approx(times[-len(around) :], abs=1e-4), name
        coarse = [cv2.resize(i, (32, 32), interpolation=cv2.INTER_AREA) for i in (image, expected)]
        assert cv2.absdiff(*coarse).mean() < 5, name


@pytest.mark.parametrize("channels", [9, 32])
def test_a_multitrack_recording_plays_its_first_two_channels(tmp_path, channels):
    levels = np.array([4000, 8000, *[16000] * (channels - 2)])
    with wave.open(str(tmp_path / "desk.wav"), "wb") as file:
        file.setparams((channels, 2, 48_000, 0, "NONE", ""))
        file.writeframes(np.outer(np.sin(np.arange(48_000) / 20), levels).astype("<i2").tobytes())
    heard = sound(converted(tmp_path / "desk.wav", 0)[1])[:, 4800:-4800]
    assert heard.std(axis=1) * 2**15.5 == pytest.approx(levels[:2], rel=0.05)
