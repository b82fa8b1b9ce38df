"""A number for each of a million rows, in forms that need no array of their own."""

from dataclasses import dataclass

import numpy as np

from vire.analysis.kernel import kernel
from vire.analysis.ranks import UNLISTED

_UNLISTED_BITS = int(np.float64(UNLISTED).view(np.int64))


@dataclass(frozen=True)
class ByScore:
    """Each row's number is looked up by its score, in a `Ranks.table`."""

    table: np.ndarray
    base: int
    scores: np.ndarray

    def at(self, rows: np.ndarray | slice) -> np.ndarray:
        scores = self.scores[rows]
        found = np.zeros(len(scores), self.table.dtype)
        _add_looked_up(found, self.table, self.base, scores)
        return found

    def add_to(self, totals: np.ndarray) -> None:
        _add_looked_up(totals, self.table, self.base, self.scores)


@dataclass(frozen=True)
class ByRow:
    """`values` go with `rows`, which rise, or without those with all rows."""

    values: np.ndarray
    rows: np.ndarray | None
    otherwise: float = 0

    def at(self, rows: np.ndarray) -> np.ndarray:
        if self.rows is None:
            return self.values[rows]
        found = np.full(len(rows), self.otherwise, self.values.dtype)
        own, places = places_among(self.rows, rows)
        found[own] = self.values[places]
        return found

    def add_to(self, totals: np.ndarray) -> None:
        if self.rows is None:
            totals += self.values
            return
        if self.otherwise:
            totals += self.otherwise
        _add_at(totals, self.rows, self.values, self.otherwise)


Addend = ByScore | ByRow


def places_among(known: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `rows` are among those `known`, which rise, and where."""
    places = np.searchsorted(known, rows)
    own = places < len(known)
    own[own] = known[places[own]] == rows[own]
    return own, places[own]


@kernel
def _add_looked_up(totals: np.ndarray, table: np.ndarray, base: int, scores: np.ndarray) -> None:
    for i in range(scores.size):
        totals[i] += table[np.uint32(max(scores[i] - base, 0))]


@kernel
def _add_at(totals: np.ndarray, rows: np.ndarray, values: np.ndarray, less: float) -> None:
    for i in range(rows.size):
        totals[rows[i]] += values[i] - less


@kernel
def multiply(scores: np.ndarray, factors: np.ndarray) -> None:
    """In place. NumPy would first copy single-precision factors."""
    for i in range(scores.size):
        scores[i] *= factors[i]


@kernel
def keep_listed(scores: np.ndarray, listed: np.ndarray) -> float:
    """Make the other rows UNLISTED, and return the highest score, or 0."""
    # As whole numbers, which compile to vector code, scores of 0 and more keep their order.
    bits, highest = scores.view(np.int64), np.zeros(1)
    most = 0
    for i in range(scores.size):
        bits[i] = bits[i] if listed[i] else _UNLISTED_BITS
        most = max(most, bits[i])
    highest.view(np.int64)[0] = most
    return highest[0]
