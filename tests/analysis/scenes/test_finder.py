import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scene_accuracy import fitted_on_others
from training.scenes import fit, load_videos, untimed
from vire.analysis.scenes import find_scenes
from vire.analysis.scenes.cues import LINK_REACH, strongest_links
from vire.analysis.scenes.finder import MODEL, TIMED_MODEL
from vire.errors import VireError


def film(sizes, seed=0, angles=1):
    """Histograms, and unit embeddings with a large common part, for scenes of these sizes."""
    random = np.random.default_rng(seed)
    scene = np.repeat(np.arange(len(sizes)), sizes)
    view = scene * angles + np.arange(len(scene)) % angles

    def rows(width):
        settings = random.normal(size=(len(sizes), width))[scene]
        views = random.normal(size=(len(sizes) * angles, width))[view]
        return settings + views + random.normal(0, 0.5, (len(scene), width))

    colour, semantic = np.exp(rows(108)), rows(768) + random.normal(0, 4, 768)
    return (
        colour / colour.sum(axis=1, keepdims=True),
        semantic / np.linalg.norm(semantic, axis=1, keepdims=True),
    )


@pytest.mark.parametrize("sizes", [[3, 3], [10, 10], [50, 50], [8, 15, 3, 40, 12], [3] * 10])
def test_finds_clear_scenes_and_no_others(sizes):
    assert find_scenes(*film(sizes)).tolist() == np.cumsum([0, *sizes[:-1]]).tolist()


def test_a_dialogue_is_not_cut_where_the_angle_changes():
    assert find_scenes(*film([12, 20, 9], angles=2)).tolist() == [0, 12, 32]


@pytest.mark.parametrize("angles", [1, 2, 3])
@pytest.mark.parametrize("shots", [3, 6, 20, 200])
def test_a_single_setting_is_one_scene(shots, angles):
    whole = [len(find_scenes(*film([shots], seed, angles))) == 1 for seed in range(10)]
    assert sum(whole) >= 9


def test_a_slow_drift_is_one_scene():
    colour, semantic = np.random.default_rng(0).normal(size=(2, 200, 12)).cumsum(axis=1)
    assert find_scenes(colour, semantic).tolist() == [0]


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (3, -1000)])
def test_scale_and_offset_do_not_matter(scale, offset):
    # So few columns leave many boundaries in doubt.
    colour, semantic = (rows[:, :3] for rows in film([10] * 20, angles=3))
    expected = find_scenes(colour, semantic)
    assert len(expected) > 5
    assert np.array_equal(find_scenes(colour * scale + offset, semantic), expected)
    assert np.array_equal(find_scenes(colour, semantic * scale + offset), expected)


@pytest.mark.parametrize("blank", [np.full((30, 4), 0.1), np.empty((30, 0))])
def test_either_feature_is_enough(blank):
    colour, semantic = film([10, 12, 8])
    assert find_scenes(colour, blank).tolist() == [0, 10, 22]
    assert find_scenes(blank, semantic).tolist() == [0, 10, 22]


def test_importing_it_loads_no_heavy_library():
    code = "import sys, vire.analysis.scenes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "scipy", "sklearn"} & set(loaded)


def back_to_back(seconds):
    edges = np.cumsum([0, *seconds])
    return np.column_stack([edges[:-1], edges[1:]])


def test_long_shots_and_a_pause_settle_a_doubtful_boundary():
    colour, semantic = (rows[:, :2] for rows in film([10] * 20, angles=4))
    even = set(find_scenes(colour, semantic, back_to_back([4] * 200)))
    missed = [shot for shot in range(10, 200, 10) if shot not in even]

    def found_with_signs(shot):
        times = back_to_back([12 if n in (shot - 1, shot) else 4 for n in range(200)])
        times[shot:] += 2
        return shot in find_scenes(colour, semantic, times)

    assert len(missed) > 2
    assert np.mean([found_with_signs(shot) for shot in missed]) > 0.7


@pytest.mark.parametrize("shots", [2, 3, 40])
def test_a_known_scale_tells_unrelated_shots_from_one_setting(shots):
    unrelated, setting = film([1] * shots), film([shots])
    assert find_scenes(*unrelated).tolist() == [0]
    assert find_scenes(*unrelated, unrelated_below=0.92).tolist() == list(range(shots))
    assert find_scenes(*setting, unrelated_below=0.92).tolist() == [0]


@given(st.lists(st.floats(0, 6), min_size=1, max_size=30), st.integers(0, 9))
def test_no_scene_is_briefer_than_two_seconds(seconds, seed):
    times = back_to_back(seconds)
    starts = find_scenes(*film([1] * len(seconds), seed), times, unrelated_below=0.92)
    lengths = np.diff([*times[starts, 0], times[-1, 1]])
    assert len(starts) == 1 or lengths.min() > 1.99
    assert len(starts) >= sum(length >= 2 for length in seconds)


@given(st.integers(2, 12), st.integers(0, 99))
def test_links_agree_with_comparing_every_pair(shots, seed):
    rows = np.random.default_rng(seed).normal(size=(shots, 4))
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    sides = [(unit[:n][-LINK_REACH:], unit[n:][:LINK_REACH]) for n in range(1, shots)]
    assert strongest_links(rows) == pytest.approx([(a @ b.T).max() for a, b in sides])


@pytest.mark.parametrize(
    ("times", "cause"),
    [
        ([[0, 1]], "each of 2 shots"),
        ([[1, 2], [0, 1]], "in order"),
        ([[0, 1], [2, 1]], "end before"),
    ],
)
def test_bad_times_are_refused(times, cause):
    with pytest.raises(VireError, match=cause):
        find_scenes(*film([2]), times)


@pytest.mark.parametrize(("prepare", "model"), [(untimed, MODEL), (list, TIMED_MODEL)])
def test_the_constants_are_those_that_training_gives(data, prepare, model):
    fitted = fit(prepare(load_videos(data / "scenes")))
    assert np.hstack(fitted) == pytest.approx(np.hstack(model), abs=0.02)


@pytest.mark.parametrize("prepare", [untimed, list])
def test_accuracy_on_videos_left_out_of_the_fit(data, prepare):
    videos = prepare(load_videos(data / "scenes"))
    pairs = zip(videos, fitted_on_others(videos), strict=True)
    assert np.mean([video.f(found) for video, found in pairs]) >= 0.71
