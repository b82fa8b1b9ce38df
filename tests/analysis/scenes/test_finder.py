import subprocess
import sys

import numpy as np
import pytest

from benchmarks.scene_accuracy import fitted_on_others
from training.scenes import fit, load_videos
from vire.analysis.scenes import find_scenes
from vire.analysis.scenes.finder import MODEL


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


def test_the_constants_are_those_that_training_gives(data):
    model = fit(load_videos(data / "scenes"))
    assert np.hstack(model) == pytest.approx(np.hstack(MODEL), abs=0.02)


def test_accuracy_on_videos_left_out_of_the_fit(data):
    videos = load_videos(data / "scenes")
    pairs = zip(videos, fitted_on_others(videos), strict=True)
    assert np.mean([video.f(found) for video, found in pairs]) >= 0.71
