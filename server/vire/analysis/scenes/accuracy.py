"""Coverage and overflow, counted in shots.

Vendrig and Worring, "Systematic evaluation of logical story unit segmentation", 2002.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.rows import as_starts


class Accuracy(NamedTuple):
    coverage: float
    overflow: float
    # The harmonic mean of coverage and 1 − overflow.
    f: float


def score_scenes(truth: ArrayLike, found: ArrayLike, shots: int) -> Accuracy:
    """Compare two lists of first shots. Each true scene weighs as much as it has shots.

    A true scene's coverage is the share of it in its largest found piece. Its overflow is
    how far the found scenes that touch it spill out, as a share of its two neighbours.
    """
    true_edges = np.append(as_starts(truth, shots), shots)
    found_edges = np.append(as_starts(found, shots), shots)
    firsts, ends, sizes = true_edges[:-1], true_edges[1:], np.diff(true_edges)

    pieces = np.union1d(true_edges, found_edges)
    covered = np.maximum.reduceat(np.diff(pieces), np.searchsorted(pieces, firsts))

    touched_from = found_edges[np.searchsorted(found_edges, firsts, side="right") - 1]
    touched_to = found_edges[np.searchsorted(found_edges, ends)]
    neighbours = np.append(0, sizes[:-1]) + np.append(sizes[1:], 0)
    spilt = np.minimum((touched_to - touched_from - sizes) / np.maximum(neighbours, 1), 1)

    coverage, overflow = float(covered.sum() / shots), float(spilt @ sizes / shots)
    return Accuracy(coverage, overflow, 2 * coverage * (1 - overflow) / (coverage + 1 - overflow))
