"""A support vector machine with the squared hinge loss.

Unlike scikit-learn's, it can start from another detector's scores, gives leave-one-out scores
at no cost, and takes no second to import in the middle of a query.
"""

from dataclasses import dataclass

import numpy as np

_MOST_ROUNDS = 30


@dataclass(frozen=True)
class Margins:
    weights: np.ndarray
    """Of the points; a point's score is its row of the kernel times these."""
    held_out: np.ndarray
    """Each point's score had it been left out, if the other support vectors stay."""


def fit_margins(
    kernel: np.ndarray, signs: np.ndarray, targets: np.ndarray, costs: np.ndarray
) -> Margins:
    """Scores are to reach their targets: from below where the sign is 1, from above where -1.

    Newton's method: ridge regression on the points that fall short, until they stay the same.
    """
    short = signs * targets > 0
    for _ in range(_MOST_ROUNDS):
        support = np.flatnonzero(short)
        inverse = np.linalg.inv(kernel[np.ix_(support, support)] + np.diag(1 / costs[support]))
        weights = np.zeros(len(signs))
        weights[support] = inverse @ targets[support]
        scores = kernel @ weights
        before, short = short, signs * (targets - scores) > 0
        if np.array_equal(before, short):
            break
    scores[support] = targets[support] - weights[support] / np.diag(inverse)
    return Margins(weights, scores)
