"""The scene paper's concept detector: an SVM for each feature space, then one that fuses them.

All are linear, so the two stages come to one direction in each space.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vire.analysis.teaching.margins import Margins, fit_margins

# What each kind of point costs in all, however many there are of it.
_FIRST_COST = 10.0
_SECOND_COST = 30.0
# The machines weigh both sides alike, but few shots have any one concept.
_PRIOR_LOG_ODDS = -1.5
_LOG_ODDS_AT_MARGIN = 4.0


@dataclass(frozen=True)
class TwoStages:
    directions: list[np.ndarray]
    bias: float


def fit(spaces: Sequence[np.ndarray], positives: int, negatives: int) -> TwoStages:
    """A space's rows are the positives, then the negatives, then shots presumed negative."""
    counts = np.array([positives, negatives, len(spaces[0]) - positives - negatives])
    signs = np.repeat([1.0, -1.0, -1.0], counts)
    shares = np.repeat(1 / np.maximum(counts, [1, positives, 1]), counts)
    firsts = [_machine(rows.astype(float), signs, _FIRST_COST * shares) for rows in spaces]
    # Scores on its own training points would make every space look perfect.
    outputs = np.column_stack([held_out for _, _, held_out in firsts])
    fused = _fit(outputs, signs, _SECOND_COST * shares).weights
    weights, bias = np.maximum(fused @ outputs, 0), fused.sum()
    if positives < 2 or weights.sum() < 1:
        # Nothing could be held out, or no space did well enough on it to be told from another.
        weights = weights + (1 - min(weights.sum(), 1)) / len(spaces)
        bias = 0
    bias += weights @ [own for _, own, _ in firsts]
    return TwoStages(
        [_LOG_ODDS_AT_MARGIN * w * own for w, (own, _, _) in zip(weights, firsts, strict=True)],
        float(_LOG_ODDS_AT_MARGIN * bias + _PRIOR_LOG_ODDS),
    )


def _machine(
    rows: np.ndarray, signs: np.ndarray, costs: np.ndarray
) -> tuple[np.ndarray, float, np.ndarray]:
    """Its direction and bias on rows as they are given, and its held-out scores."""
    centre, scale = rows.mean(axis=0), max(np.sqrt(rows.var(axis=0).sum()), 1)
    points = (rows - centre) / scale
    margins = _fit(points, signs, costs)
    direction = margins.weights @ points / scale
    return direction, margins.weights.sum() - direction @ centre, margins.held_out


def _fit(points: np.ndarray, signs: np.ndarray, costs: np.ndarray) -> Margins:
    return fit_margins(points @ points.T + 1, signs, signs, costs)
