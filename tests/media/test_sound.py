import wave

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.footage import texture, write_video
from tests.recordings import hiss, write_sound
from vire.analysis.sound.passages import RATE
from vire.media.container import MediaError
from vire.media.sound import _BLOCK, _split_at_blocks, read_sound
from vire.media.video import open_video


def tone(seconds, hertz=440, rate=RATE):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def audible(path, origin=0.0, track=0):
    """When each stretch of sound starts and ends."""
    loud = np.hstack(
        [p.start + np.flatnonzero(abs(p.tracks[track][0]) > 0.2) for p in read_sound(path, origin)]
    )
    stretches = np.split(loud, np.flatnonzero(np.diff(loud) > RATE / 10) + 1)
    return [time / RATE for stretch in stretches for time in stretch[[0, -1]]]


def test_every_channel_of_every_track_comes_back(tmp_path):
    stereo, surround = hiss((2, RATE)), hiss((8, 2 * RATE), seed=1)
    (passage,) = read_sound(write_sound(tmp_path / "a.mkv", stereo, surround), 0)
    np.testing.assert_array_equal(passage.tracks[0], np.pad(stereo, ((0, 0), (0, RATE))))
    np.testing.assert_array_equal(passage.tracks[1], surround)


def test_channels_without_a_layout_are_kept_apart(tmp_path):
    with wave.open(str(tmp_path / "desk.wav"), "wb") as file:
        file.setparams((11, 2, 48000, 0, "NONE", ""))
        file.writeframes((np.outer(tone(1, rate=48000), np.arange(11) == 9) * 32767).astype("<i2"))
    (passage,) = read_sound(tmp_path / "desk.wav", 0)
    assert np.flatnonzero(passage.tracks[0].std(axis=1) > 0.01).tolist() == [9]


@pytest.mark.parametrize(("codec", "rate"), [("pcm_s16le", 44100), ("libopus", 48000)])
def test_late_starts_and_gaps_keep_their_place(tmp_path, codec, rate):
    beep = tone(0.96, rate=rate)
    path = write_sound(tmp_path / "a.mkv", {5: beep, 61.5: beep}, codec=codec, rate=rate)
    assert audible(path, origin=2) == pytest.approx([3, 3.96, 59.5, 60.46], abs=0.03)


def test_sound_before_the_first_picture_is_dropped(tmp_path):
    path = write_sound(tmp_path / "a.wav", tone(3))
    assert audible(path, origin=2) == pytest.approx([0, 1], abs=0.01)


def test_a_day_without_sound_costs_nothing(tmp_path):
    path = write_sound(tmp_path / "a.mkv", {0: tone(1), 86400: tone(1)})
    assert [passage.start / RATE for passage in read_sound(path, 0)] == [0, 86400]


def test_joined_broadcasts_may_restart_their_clock_and_change_format(tmp_path):
    first = write_sound(tmp_path / "1.ts", {100: tone(3, rate=48000)}, codec="mp2", rate=48000)
    stereo = np.tile(tone(3, rate=32000), (2, 1))
    second = write_sound(tmp_path / "2.ts", {10: stereo}, codec="mp2", rate=32000)
    (tmp_path / "both.ts").write_bytes(first.read_bytes() + second.read_bytes())
    (passage,) = read_sound(tmp_path / "both.ts", 100)
    assert len(passage.tracks[0]) == 2
    assert passage.length / RATE == pytest.approx(6, abs=0.2)


def test_a_gap_in_a_broadcast_is_kept_if_the_picture_goes_on(tmp_path):
    sound = {1: tone(0.96, rate=48000), 20: tone(0.96, rate=48000)}
    path = write_sound(tmp_path / "a.ts", sound, codec="mp2", rate=48000, picture_seconds=22)
    with open_video(path) as video:
        next(video.frames())
    assert audible(path, video.origin) == pytest.approx([1, 1.96, 20, 20.96], abs=0.1)


def test_damage_costs_only_what_it_touches(tmp_path):
    path = write_sound(tmp_path / "a.aac", tone(10), codec="aac")
    damaged = bytearray(path.read_bytes())
    middle = len(damaged) // 2
    damaged[middle : middle + 2000] = np.random.default_rng(0).bytes(2000)
    path.write_bytes(damaged)
    assert audible(path)[-1] > 9


def test_samples_that_are_not_numbers_are_made_harmless(tmp_path):
    samples = np.array([np.nan, np.inf, -1e30, 0.5] * 1000)
    (passage,) = read_sound(write_sound(tmp_path / "a.wav", samples), 0)
    assert passage.tracks[0][0, :4].tolist() == [0, 16, -16, 0.5]


def test_a_silent_film_has_no_passages(tmp_path):
    assert list(read_sound(write_video(tmp_path / "a.mp4", [texture(0)]), 0)) == []


def test_a_missing_file_is_named_as_unreadable(tmp_path):
    with pytest.raises(MediaError, match="cannot be read"):
        list(read_sound(tmp_path / "gone.wav", 0))


@given(st.lists(st.tuples(st.integers(-30, 30), st.integers(0, 1), st.integers(1, 20))))
def test_pieces_only_move_forward_and_never_span_blocks(shapes):
    spans = [(offset + block * _BLOCK, length) for offset, block, length in shapes]
    expected = []
    for start, length in spans:
        expected += [n for n in range(start, start + length) if n > max(expected, default=-1)]
    pieces = ((start, np.arange(start, start + length)[None]) for start, length in spans)
    found = []
    for position, (samples,) in _split_at_blocks(pieces):
        assert samples[0] == position
        assert samples[-1] // _BLOCK == position // _BLOCK
        found += samples.tolist()
    assert found == expected
