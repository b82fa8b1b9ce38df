"""How sure a mean is, and whether paired values differ by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

CONFIDENCE = 0.95
MOST_EXACT = 32
DRAWS = 100_000
_DRAWS_AT_ONCE = 2000
# Sums that are equal on paper may differ in their last bits.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Chance:
    p: float
    exact: bool


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's t interval. One value has none."""
    from scipy.special import stdtrit

    if (count := len(values)) < 2:
        return None
    error = np.std(values, ddof=1) / np.sqrt(count)
    mean, reach = np.mean(values), error * stdtrit(count - 1, (1 + CONFIDENCE) / 2)
    return float(mean - reach), float(mean + reach)


def randomisation_test(differences: Sequence[float]) -> Chance:
    """Two-sided: the share of all ways to swap pairs whose sum is at least as far from zero."""
    # A tie is the same either way round. Sorting makes the draws independent of the order.
    sizes = np.sort(np.abs([each for each in differences if each]))
    bar = abs(sum(differences)) - _ROUNDING * sizes.sum()
    if bar <= 0:
        return Chance(1.0, exact=True)
    if len(sizes) <= MOST_EXACT:
        return Chance(_exact_share(sizes, bar), exact=True)
    return Chance(_drawn_share(sizes, bar), exact=False)


def holm(chances: Sequence[float]) -> list[float]:
    """Holm's step-down correction of p-values, in the order given."""
    corrected, highest = [0.0] * len(chances), 0.0
    for done, n in enumerate(np.argsort(chances)):
        highest = max(highest, chances[n] * (len(chances) - done))
        corrected[n] = min(highest, 1.0)
    return corrected


def _exact_share(sizes: np.ndarray, bar: float) -> float:
    """Each half's sums are listed and then matched, which takes 2^(n/2) steps in place of 2^n."""
    left, right = _signed_sums(sizes[::2]), np.sort(_signed_sums(sizes[1::2]))
    above = len(right) - np.searchsorted(right, bar - left)
    return 2 * int(above.sum()) / 2 ** len(sizes)


def _signed_sums(sizes: np.ndarray) -> np.ndarray:
    sums = np.zeros(1)
    for size in sizes:
        sums = np.concatenate([sums - size, sums + size])
    return sums


def _drawn_share(sizes: np.ndarray, bar: float) -> float:
    """What was observed counts as a draw too, so the share is never zero."""
    random, beyond = np.random.default_rng(0), 1
    for _ in range(DRAWS // _DRAWS_AT_ONCE):
        swapped = random.integers(0, 2, (_DRAWS_AT_ONCE, len(sizes)), np.bool_)
        beyond += int((np.abs(sizes.sum() - 2 * (swapped @ sizes)) >= bar).sum())
    return beyond / (DRAWS + 1)
