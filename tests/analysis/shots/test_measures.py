from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from vire.analysis.shots.measures import HISTORY, block_errors, measure


@given(st.integers(0, 2**32), st.sampled_from([4, 8, 16]))
def test_block_errors_match_a_plain_search(seed, side):
    before, after = np.random.default_rng(seed).integers(-255, 256, (2, side, side, 2), np.int16)
    padded = np.pad(before.astype(int), ((2, 2), (2, 2), (0, 0)), mode="edge")

    def error(top, left, down, across):
        candidate = padded[top + down :, left + across :][:4, :4]
        return np.abs(candidate - after[top:, left:][:4, :4]).sum((0, 1))

    expected = [
        np.min([error(top, left, *shift) for shift in product(range(5), repeat=2)], axis=0)
        for top, left in product(range(0, side, 4), repeat=2)
    ]
    assert np.array_equal(block_errors(before, after), expected)


@given(st.integers(0, 2**32), st.integers(1, 7), st.sampled_from([1, 2, 256]))
def test_measures_are_finite_and_the_same_in_any_batches(seed, split, levels):
    shades = np.linspace(0, 255, levels).astype(np.uint8)
    miniatures = np.random.default_rng(seed).choice(shades, (HISTORY + 8, 3, 32, 32))
    whole = measure(miniatures, 0.04)
    parts = measure(miniatures[: HISTORY + split], 0.04), measure(miniatures[split:], 0.04)
    assert np.isfinite(whole).all()
    np.testing.assert_allclose(np.concatenate(parts), whole, atol=0.02)
