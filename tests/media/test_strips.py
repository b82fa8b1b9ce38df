import cv2
import numpy as np
import pytest

from tests.browser.numbered import RATE, number_in, write_numbered
from tests.media.test_streaming import request_for
from vire.media.streaming import strips

ONE_KEYFRAME = {"options": {"g": "999", "sc_threshold": "0"}}


def frames_of(path, start, end):
    jpeg = strips.strip(path, request_for(path, start), end)
    if not jpeg:
        return []
    return np.split(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB), 10)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("late.mp4", "libx264", {"late": 10}),
        ("long-groups.mkv", "libx264", ONE_KEYFRAME),
        ("open.ts", "mpeg2video", {"late": 7, "options": {"bf": "2", "g": "12"}}),
        ("plain.mpg", "mpeg1video", {}),
        ("plain.avi", "mpeg4", {}),
        ("master.mov", "prores", {"pixels": "yuv422p10le"}),
        ("phone.mp4", "libx264", {"size": (180, 320), "turn": 1}),
    ],
)
def test_a_strip_is_spread_over_its_shot_and_holds_nothing_else(tmp_path, name, codec, options):
    path = write_numbered(tmp_path / name, codec, **options)
    for first, count in ((0, 150), (50, 50), (110, 8), (130, 20)):
        frames = frames_of(path, first / RATE, (first + count) / RATE)
        shown = np.array([number_in(frame) for frame in frames])
        assert frames[0].shape[1::-1] == options.get("size", (320, 180))
        assert first <= shown.min() <= shown.max() < first + count
        aimed = first + (np.arange(10) + 0.5) * count / 10
        assert np.abs(shown - aimed).max() <= max(3, count / 20)


def test_with_few_frames_every_one_is_used(tmp_path):
    path = write_numbered(tmp_path / "slow.mp4", ticks=range(0, 240, 8))
    assert {number_in(frame) for frame in frames_of(path, 3.2, 4.8)} == {10, 11, 12, 13, 14}


def test_decoding_is_bounded_however_far_apart_the_keyframes_are(tmp_path, monkeypatch):
    path = write_numbered(tmp_path / "a.mp4", **ONE_KEYFRAME)
    monkeypatch.setattr(strips, "_MOST_PIXELS", 60 * 320 * 180)
    assert 50 < max(map(number_in, frames_of(path, 0, 6))) <= 64
    assert frames_of(path, 4, 6) == []
