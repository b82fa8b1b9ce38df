import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.scenes.neighbours import REACH, Neighbours


@given(st.integers(2, 2 * REACH + 8), st.integers(0, 1000))
def test_banded_sums_match_the_full_matrix(shots, seed):
    rows = np.random.default_rng(seed).normal(size=(shots, 3))
    index = np.arange(shots)
    apart = np.abs(index[:, None] - index)
    full = rows @ rows.T * ((apart > 0) & (apart <= REACH))
    near = Neighbours(rows)

    assert near.blend(near.similarity) == pytest.approx(full @ rows)
    crossing = [2 * full[:cut, cut:].sum() for cut in index[1:]]
    assert near.crossing(near.similarity) == pytest.approx(crossing, abs=1e-9)

    beside = []
    for cut in index[1:]:
        fading = np.exp(-(np.abs(index - cut + 0.5) - 0.5))
        weighted = full * np.outer(fading, fading)
        beside.append((weighted[:cut, :cut].sum() + weighted[cut:, cut:].sum()) / 2)
    assert near.beside(near.similarity, 1) == pytest.approx(beside, abs=1e-9)
