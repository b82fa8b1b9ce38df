import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from benchmarks.shot_accuracy import by_vire, count_matches, score

spans = st.sets(st.integers(0, 60), min_size=2).map(
    lambda ends: list(zip(sorted(ends)[::2], sorted(ends)[1::2], strict=False))
)


@given(spans, spans)
def test_matching_is_the_best_one_to_one(found, true):
    near = np.array([[a <= d + 2 and c <= b + 2 for c, d in true] for a, b in found])
    assert count_matches(found, true) == near[linear_sum_assignment(near, maximize=True)].sum()


def test_real_edited_clips_are_cut_well(data):
    labels = json.loads((data / "shots" / "labels.json").read_bytes())
    truths = {
        data / "shots" / name: labels[name]["transitions"] for name in ("news.mp4", "ngc.mp4")
    }
    assert score(by_vire, truths)[-1] >= 0.9
