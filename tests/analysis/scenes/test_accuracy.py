from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.scenes.accuracy import score_scenes
from vire.errors import VireError

SHOTS = 20
starts = st.sets(st.integers(1, SHOTS - 1)).map(lambda cuts: [0, *sorted(cuts)])


def test_worked_example():
    coverage = (4 * 1 + 4 * 0.5 + 2 * 1) / 10
    overflow = (4 * 2 / 4 + 4 * 6 / 6 + 2 * 2 / 4) / 10
    assert score_scenes([0, 4, 8], [0, 6], 10) == pytest.approx((coverage, overflow, 0.4364), 1e-3)


@given(starts)
def test_the_truth_is_perfect(truth):
    assert score_scenes(truth, truth, SHOTS) == (1, 0, 1)


@given(starts, starts)
def test_matches_the_definition_on_sets(truth, found):
    true_sets, found_sets = (
        [set(range(*edges)) for edges in pairwise([*firsts, SHOTS])] for firsts in (truth, found)
    )
    padded = [set(), *true_sets, set()]
    coverage = overflow = 0
    for before, scene, after in zip(padded, true_sets, padded[2:], strict=False):
        coverage += max(len(scene & other) for other in found_sets) / SHOTS
        spilt = sum(len(other - scene) for other in found_sets if other & scene)
        if before or after:
            overflow += min(spilt / len(before | after), 1) * len(scene) / SHOTS
    assert score_scenes(truth, found, SHOTS)[:2] == pytest.approx((coverage, overflow))


@pytest.mark.parametrize("bad", [[], [1], [0, 3, 3], [0, 10], [0, 1.5], np.uint8([0, 5, 2])])
def test_refuses_starts_that_are_no_segmentation(bad):
    with pytest.raises(VireError, match="scene starts"):
        score_scenes([0], bad, 10)
