"""Ranks of whole-number scores, by counting sort."""

import numpy as np

from vire.analysis.kernel import kernel

ABSTAIN = -1
"""The score of an expert that has nothing to say; all others are 0 or more."""


@kernel
def doubled_ranks(scores: np.ndarray) -> np.ndarray:
    """Twice the rank, from 1 for the highest score. Doubled, the mean rank of a tie is whole."""
    ranks = np.empty(scores.size, np.int32)
    if not scores.size:
        return ranks
    lowest = scores.min()
    table = np.zeros(scores.max() - lowest + 1, np.int32)
    for score in scores:
        table[np.uint32(score - lowest)] += 1
    better = 0
    for bucket in range(table.size - 1, -1, -1):
        tied = table[bucket]
        table[bucket] = 2 * better + tied + 1
        better += tied
    for i in range(scores.size):
        ranks[i] = table[np.uint32(scores[i] - lowest)]
    return ranks


def best_first(scores: np.ndarray, tie_breaks: np.ndarray, count: int) -> np.ndarray:
    """The indexes of the `count` highest scores; of equals, the lower tie-break comes first."""
    contenders = np.arange(len(scores))
    if count < len(scores):
        contenders = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return contenders[np.lexsort((tie_breaks[contenders], -scores[contenders]))[:count]]


@kernel
def best_of_runs(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The index of the first highest score in each run of equal `groups`."""
    best, runs = np.empty(scores.size, np.int64), 0
    for i in range(scores.size):
        if i == 0 or groups[i] != groups[i - 1]:
            best[runs] = i
            runs += 1
        elif scores[i] > scores[best[runs - 1]]:
            best[runs - 1] = i
    return best[:runs]
