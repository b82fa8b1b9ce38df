import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis import correlograms
from vire.analysis.correlograms import DISTANCES, NO_LABEL, correlogram, count_pairs


def plain_counts(labels, kinds):
    counts = np.zeros((kinds, 1 + len(DISTANCES)), int)
    ys, xs = np.indices(labels.shape)
    for (y, x), label in np.ndenumerate(labels):
        if label != NO_LABEL:
            distance = np.maximum(abs(ys - y), abs(xs - x))[labels == label]
            counts[label] += [np.sum(distance == d) for d in (0, *DISTANCES)]
    return counts


@given(st.integers(1, 24), st.integers(1, 24), st.integers(1, 5), st.integers(0, 1000))
def test_counts_equal_the_definition(height, width, kinds, seed):
    choices = np.array([*range(kinds), NO_LABEL], np.uint8)
    labels = np.random.default_rng(seed).choice(choices, (height, width))
    assert np.array_equal(count_pairs(labels, kinds), plain_counts(labels, kinds))


def test_a_solid_picture_overflows_no_counter():
    labels = np.zeros((30, 40), np.uint8)
    assert np.array_equal(count_pairs(labels, 1), plain_counts(labels, 1))


def test_counts_of_frames_are_pooled_before_they_are_divided():
    solid = count_pairs(np.zeros((240, 352), np.uint8), 2)
    stripes = count_pairs(np.tile(np.uint8([0, 1]), (240, 176)), 2)
    # At distance 1, a stripe's pixel has 2 like neighbours of 8; label 0 has twice as many solid.
    at_one = correlogram(solid + stripes).reshape(2, 4)[:, 0] / 255
    assert at_one == pytest.approx([(2 * 1 + 0.25) / 3, 0.25], abs=0.01)


@pytest.mark.parametrize(
    ("rgb", "label"),
    [((0, 0, 0), 0), ((255, 255, 255), 2), ((255, 0, 0), 8), ((0, 128, 0), 4 * 9 + 7)],
)
def test_colours_are_12_hues_by_3_saturations_by_3_values(rgb, label):
    counts = correlograms.colour_counts(np.full((8, 8, 3), rgb, np.uint8))
    assert len(counts) == 108
    assert counts[label, 0] == 64


@pytest.mark.parametrize(("dx", "dy", "label"), [(1, 0, 0), (1, 1, 1), (0, 1, 2), (-1, 1, 3)])
@pytest.mark.parametrize("sign", [1, -1])
def test_edge_directions_fold_at_half_a_turn(dx, dy, label, sign):
    ys, xs = np.indices((9, 9)) - 4
    grey = (128 + 10 * sign * (dx * xs + dy * ys)).astype(np.uint8)
    assert np.all(correlograms.edge_labels(grey)[1:-1, 1:-1] == label)


def test_weak_gradients_are_no_edges():
    assert not correlograms.edge_counts(np.tile(np.arange(50, dtype=np.uint8), (50, 1))).any()
