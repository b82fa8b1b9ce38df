import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import LinearSVC

from vire.analysis.teaching.margins import fit_margins


def problem(seed, count, width):
    random = np.random.default_rng(seed)
    signs = np.where(np.arange(count) % 3, -1.0, 1.0)
    points = random.normal(size=(count, width)) + 0.5 * signs[:, None]
    return points, signs, random.uniform(0.1, 5, count)


@given(st.integers(0, 999), st.integers(2, 40), st.integers(1, 30))
def test_it_is_scikit_learns_machine(seed, count, width):
    points, signs, costs = problem(seed, count, width)
    weights = fit_margins(points @ points.T, signs, signs, costs).weights
    reference = LinearSVC(C=0.5, fit_intercept=False, dual=False, tol=1e-10)
    reference.fit(points, signs, sample_weight=costs)
    np.testing.assert_allclose(weights @ points, reference.coef_[0], atol=1e-4)


def test_held_out_scores_are_those_of_fitting_without_the_point():
    points, signs, costs = problem(0, 12, 200)
    # So cheap that every point stays a support vector.
    kernel, costs = points @ points.T, costs / 1e4
    held_out = fit_margins(kernel, signs, signs, costs).held_out
    for n in range(12):
        rest = np.delete(np.arange(12), n)
        without = fit_margins(kernel[np.ix_(rest, rest)], signs[rest], signs[rest], costs[rest])
        assert np.isclose(held_out[n], kernel[n, rest] @ without.weights)
