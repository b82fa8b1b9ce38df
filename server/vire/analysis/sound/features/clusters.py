"""How much the voice changes: distances between k-means clusters of successive mel cepstra."""

import numpy as np

from vire.analysis.kernel import kernel

_CLUSTERS = 10
_BLOCK = 50
_ROUNDS = 3


@kernel
def cluster_distances(cepstra: np.ndarray) -> np.ndarray:
    """For each block of frames but the first, how far its centres lie from the previous ones."""
    blocks = max(2, len(cepstra) // _BLOCK)
    size = len(cepstra) // blocks
    if size < _CLUSTERS:
        return np.zeros(0)
    distances = np.zeros(blocks - 1)
    previous = _centres(cepstra[:size])
    for block in range(1, blocks):
        centres = _centres(cepstra[block * size : (block + 1) * size])
        for n in range(_CLUSTERS):
            both_ways = _nearest(centres[n], previous)[1] + _nearest(previous[n], centres)[1]
            distances[block - 1] += both_ways / (2 * _CLUSTERS)
        previous = centres
    return distances


@kernel
def _centres(points: np.ndarray) -> np.ndarray:
    width = points.shape[1]
    centres = np.empty((_CLUSTERS, width))
    for n in range(_CLUSTERS):
        for i in range(width):
            centres[n, i] = points[n * len(points) // _CLUSTERS, i]
    for _ in range(_ROUNDS):
        sums, counts = np.zeros((_CLUSTERS, width)), np.zeros(_CLUSTERS)
        for point in points:
            n = _nearest(point, centres)[0]
            counts[n] += 1
            for i in range(width):
                sums[n, i] += point[i]
        for n in range(_CLUSTERS):
            for i in range(width if counts[n] else 0):
                centres[n, i] = sums[n, i] / counts[n]
    return centres


@kernel
def _nearest(point: np.ndarray, centres: np.ndarray) -> tuple[int, float]:
    best, least = 0, np.inf
    for n in range(len(centres)):
        squares = 0.0
        for i in range(point.size):
            squares += (point[i] - centres[n, i]) ** 2
        if squares < least:
            best, least = n, squares
    return best, least**0.5
