import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.recordings import hiss
from tests.sounds import as_shot, buzz, knocks, no_voice
from vire.analysis.sound.features import paper
from vire.analysis.sound.features.clusters import cluster_distances
from vire.analysis.sound.features.frames import PER_SECOND, measure_frames, silent_frames
from vire.analysis.sound.features.measuring import measure
from vire.analysis.sound.features.mixing import mix_down
from vire.analysis.sound.features.onsets import find_onsets
from vire.analysis.sound.features.rows import WIDTH, is_silent
from vire.analysis.sound.features.shots import shot_sounds
from vire.analysis.sound.hearing import built_in_hearing
from vire.analysis.sound.passages import RATE, Passage

pytestmark = pytest.mark.filterwarnings("error")


def features(samples):
    return dict(zip(paper.NAMES, measure(as_shot(samples).stretch), strict=False))


@pytest.mark.parametrize(
    ("hertz", "first_harmonic"),
    [(75, 1), (110, 1), (160, 1), (233, 1), (390, 1), (75, 4), (110, 3), (160, 3), (233, 2)],
)
def test_pitch_is_found_even_without_its_lowest_harmonics(hertz, first_harmonic):
    found = features(buzz(hertz, 1, first_harmonic) + hiss(RATE, 0.005))
    assert 160 * 2 ** found["F0med"] == pytest.approx(hertz, rel=0.02)
    assert found["F0dev"] < 0.02


def test_harmonicity_and_comb_length_tell_tone_hiss_and_rumble_apart():
    rumble = np.convolve(hiss(RATE), 0.97 ** np.arange(300), "same").astype(np.float32)
    tone, white, brown = (measure_frames(x, no_voice) for x in (buzz(100, 1), hiss(RATE), rumble))
    assert np.median(tone["harmonicity"]) > 0.95 > 0.4 > np.median(white["harmonicity"])
    assert np.median(tone["comb"]) == 80
    assert (brown["comb"] == 16).mean() > 0.3 > (white["comb"] == 16).mean()


def test_level_centroid_and_crossings_of_a_sine():
    sine = 0.1 * np.sin(2 * np.pi * 2000 * (np.arange(RATE) + 0.5) / RATE).astype(np.float32)
    frame = measure_frames(sine, no_voice)[30]
    assert frame["level"] == pytest.approx(-23, abs=0.2)
    assert frame["centroid"] == pytest.approx(1, abs=0.02)
    assert frame["crossings"] == pytest.approx(0.25, abs=0.01)
    assert frame["spread"] < 0.1


def test_onsets_are_where_the_knocks_are():
    times = np.array([0.3, 0.5, 1.4, 1.55, 2.6])
    found = find_onsets(as_shot(knocks(times, 3)).stretch.bands)
    assert found.frames / PER_SECOND == pytest.approx(times, abs=0.035)
    steady = features(knocks(np.arange(0.3, 2.8, 0.5), 3))
    assert steady["ioi_dev"] < features(knocks(times, 3))["ioi_dev"] - 2


def test_signal_to_noise_follows_the_noise():
    words = np.hstack([buzz(120, 0.5), np.zeros(RATE // 2, np.float32)] * 3)
    quiet, noisy = (features(words + hiss(len(words), level))["SNR"] for level in (1e-3, 1e-2))
    assert quiet - noisy == pytest.approx(20, abs=2)


def test_cluster_distance_is_that_between_the_voices():
    points = np.random.default_rng(0).normal(0, 0.01, (150, 12)).astype(np.float32)
    points[100:, 0] += 7
    assert cluster_distances(points) == pytest.approx([0, 7], abs=0.05)
    assert len(cluster_distances(points[:19])) == 0


@pytest.mark.parametrize("decibels", [-60, -30, 10])
def test_a_row_does_not_depend_on_the_level(decibels):
    samples = buzz(np.linspace(120, 180, 3 * RATE), 3) * 0.1 + knocks([0.5, 1.1, 2.4], 3)
    usual, changed = as_shot(samples).row, as_shot(samples * np.float32(10 ** (decibels / 20))).row
    assert np.abs(usual.astype(int) - changed).max() <= 1


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 1e-30, 1e-6, 0.1, 16]), st.integers(1, 3000), st.booleans()),
        min_size=1,
        max_size=4,
    )
)
def test_any_scrap_of_sound_gets_a_row_and_concepts(pieces):
    parts = [level * (np.ones(n) if flat else hiss(n, 1)) for level, n, flat in pieces]
    shot = as_shot(np.hstack(parts).astype(np.float32))
    assert shot.row.shape == (WIDTH,)
    assert is_silent(shot.row) == shot.is_silent
    assert np.isfinite(built_in_hearing().log_odds(shot)).all()


def test_dead_and_inverted_channels_leave_the_mix_as_it_was():
    voice = buzz(100, 1)
    tracks = {0: np.zeros((2, RATE), np.float32), 1: np.stack([voice, -voice, 0 * voice])}
    assert mix_down(Passage(0, tracks)) == pytest.approx(voice, abs=1e-4)


@settings(max_examples=40, deadline=None)
@given(st.sets(st.integers(0, 9)), st.lists(st.floats(0, 170), min_size=2, max_size=8))
def test_shots_get_the_frames_that_the_whole_file_would_give(present, cuts):
    whole = silent_frames(13_000)
    for n in present:
        whole["level"][1000 * n : 1000 * (n + 1)] = np.arange(1000 * n, 1000 * (n + 1))
    blocks = [(1000 * n, whole[1000 * n : 1000 * (n + 1)]) for n in sorted(present)]
    spans = list(zip(sorted(cuts), sorted(cuts)[1:], strict=False))
    for (start, _), shot in zip(spans, shot_sounds(blocks, spans), strict=True):
        first = int(start * PER_SECOND) + 1 - shot.own.start
        expected = whole["level"][max(first, 0) : first + len(shot.around)]
        assert np.array_equal(shot.around["level"][max(-first, 0) :], expected)


def test_the_stream_is_read_no_further_than_the_shot_needs():
    blocks = ((3750 * n, silent_frames(3750)) for n in range(100))
    next(shot_sounds(blocks, [(70, 80)]))
    assert next(blocks)[0] == 3750 * 2
