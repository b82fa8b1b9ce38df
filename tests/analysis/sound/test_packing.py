from itertools import groupby

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.recordings import hiss, speech
from vire.analysis.sound.passages import RATE, Passage, end_at_pauses
from vire.analysis.sound.speech import WINDOW, find_utterances, pack_windows, runs


@given(st.lists(st.booleans()))
def test_runs_are_the_groups_of_true_values(values):
    groups = groupby(range(len(values)), key=values.__getitem__)
    expected = [list(indices) for value, indices in groups if value]
    assert [list(range(r.start, r.stop)) for r in runs(np.array(values, bool))] == expected


def test_passages_end_in_the_pause_of_the_faint_channel():
    sound = np.stack([hiss(40 * RATE), hiss(40 * RATE, 1e-4, seed=1)])
    sound[1, 15 * RATE : 16 * RATE] = 0
    blocks = [Passage(start, {0: sound[:, start:][:, : 20 * RATE]}) for start in (0, 20 * RATE)]
    first, second = end_at_pauses(blocks)
    assert 15 * RATE < first.end == second.start < 16 * RATE
    np.testing.assert_array_equal(np.hstack([first.tracks[0], second.tracks[0]]), sound)


def test_passages_with_a_gap_or_other_tracks_are_not_joined():
    sound = hiss((1, RATE))
    blocks = [Passage(0, {0: sound}), Passage(RATE, {1: sound}), Passage(9 * RATE, {1: sound})]
    assert [(p.start, p.end) for p in end_at_pauses(blocks)] == [(p.start, p.end) for p in blocks]


def test_a_faint_voice_counts_only_next_to_a_likely_one():
    voice = np.zeros(400, np.float32)
    voice[50:150] = voice[250:350] = 0.25
    voice[90:110] = 0.9
    (utterance,) = find_utterances(voice)
    assert 30 < utterance.start < 50
    assert 150 < utterance.stop < 170


@given(st.lists(st.tuples(st.sampled_from("01"), st.integers(1, 2 * WINDOW)), max_size=6))
def test_windows_hold_every_frame_once_and_are_well_filled(shapes):
    utterances = [speech(length, 100 * n, track) for n, (track, length) in enumerate(shapes)]
    windows = list(pack_windows(utterances))
    assert all(0 < len(window) <= WINDOW for window in windows)
    for track in "01":
        ours = [window for window in windows if window.track == track]
        expected = [time for part in utterances if part.track == track for time in part.times]
        assert [time for window in ours for time in window.times] == expected
        assert all(len(window) > 0.75 * WINDOW for window in ours[:-2])


def test_windows_are_cut_between_utterances():
    windows = pack_windows(speech(WINDOW * 4 // 9, 100 * n) for n in range(6))
    assert [window.times[0] for window in windows] == [0, 200, 400]
