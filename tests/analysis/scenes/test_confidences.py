import numpy as np
import pytest

from vire.analysis.scenes.confidences import best_concepts, normalise_confidences, pool_keyframes
from vire.errors import VireError


def test_a_shot_takes_each_concept_from_its_best_keyframe():
    keyframes = [[0.1, 0.9], [0.5, 0.2], [0.3, 0.3], [0.0, 0.7], [0.2, 0.1]]
    assert pool_keyframes(keyframes, [2, 1, 2]).tolist() == [[0.5, 0.9], [0.3, 0.3], [0.2, 0.7]]


@pytest.mark.parametrize("counts", [[2, 0, 1], [1, 1], [4]])
def test_keyframe_counts_must_fit(counts):
    with pytest.raises(VireError, match="keyframe"):
        pool_keyframes(np.ones((3, 2)), counts)


def test_each_concept_is_scaled_by_its_own_maximum():
    timid, absent, signed = [0.01, 0.02], [0, 0], [-3, 1]
    normalised = normalise_confidences(np.column_stack([timid, absent, signed]))
    assert normalised.T.tolist() == [[0.5, 1], [0, 0], [0, 1]]


def test_ap_favours_a_common_concept_and_delta_ap_a_skilful_detector():
    confidences = np.tile([[0.9], [0.7], [0.5], [0.3], [0.1]], 3)
    never = [0, 0, 0, 0, 0]
    common = [0, 1, 1, 1, 1]  # AP (1/2 + 2/3 + 3/4 + 4/5) / 4 = 0.68; guessing gives 0.8
    rare = [0, 1, 0, 0, 0]  # AP 0.5; guessing gives 0.2
    labels = np.column_stack([never, common, rare])
    assert best_concepts(confidences, labels, 2, "ap").tolist() == [1, 2]
    assert best_concepts(confidences, labels, 3, "delta-ap").tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    ("width", "count", "by", "cause"),
    [(2, 1, "ap", "shape"), (3, 4, "ap", "4 of 3"), (3, 1, "auc", "not auc")],
)
def test_impossible_choices_are_refused(width, count, by, cause):
    with pytest.raises(VireError, match=cause):
        best_concepts(np.ones((5, 3)), np.ones((5, width)), count, by)
