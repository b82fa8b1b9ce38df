import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from vire.evaluation.significance import Chance, holm, mean_interval, randomisation_test


def test_of_eight_ways_to_swap_three_pairs_two_are_as_extreme():
    assert randomisation_test([0.1, 0.2, 0.4]) == Chance(2 / 8, exact=True)
    # The sums are ±0.7, ±0.5, ±0.3 and ±0.1.
    assert randomisation_test([-0.1, 0.2, 0.4]).p == 4 / 8


@pytest.mark.parametrize("differences", [[], [0, 0], [0.1, 0.2, -0.3], [5]])
def test_what_shows_no_difference_has_a_p_of_one(differences):
    assert randomisation_test(differences).p == 1


@given(st.lists(st.integers(-6, 6), min_size=2, max_size=9))
def test_the_exact_test_is_scipys_with_ties_and_rounding(tenths):
    reference = stats.permutation_test(
        (tenths,), np.sum, permutation_type="samples", n_resamples=np.inf
    )
    assert randomisation_test([n / 10 for n in tenths]).p == pytest.approx(reference.pvalue)


@pytest.mark.parametrize(("wins", "losses", "exact"), [(22, 10, True), (32, 18, False)])
def test_equal_differences_make_it_the_sign_test(wins, losses, exact):
    differences = [0.1] * wins + [-0.1] * losses + [0] * 5
    chance = randomisation_test(differences)
    reference = stats.binomtest(wins, wins + losses).pvalue
    assert chance == Chance(pytest.approx(reference, abs=1e-12 if exact else 0.003), exact)
    assert randomisation_test(differences[::-1]) == chance


def test_a_drawn_p_is_never_zero():
    assert randomisation_test([1] * 60).p == 1 / 100_001


@given(st.lists(st.integers(0, 100), min_size=2, max_size=30, unique=True))
def test_the_interval_is_scipys(values):
    reference = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_interval(values) == pytest.approx(tuple(reference))


def test_one_value_has_no_interval():
    assert mean_interval([0.3]) is None


def test_holm_multiplies_by_the_tests_left_and_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.03 * 3, 0.01 * 4, 0.03 * 3, 0.6])
    assert holm([0.7, 0.9]) == [1, 1]
    assert holm([]) == []
