"""Which hits of a ranked list only repeat a better one."""

import numpy as np

from vire.analysis.kernel import kernel

# Stored embeddings are rotated, so a few dimensions already give a rough distance.
_GLANCE = 64
_GLANCE_SLACK = 2.0


@kernel
def leaders(
    neighbours: np.ndarray,
    distinct: np.ndarray,
    embeddings: np.ndarray,
    apart: np.ndarray,
    furthest: int,
) -> np.ndarray:
    """For each hit, the better one that stands for it, or else itself.

    `neighbours[i]` is a better hit whose group it joins, or `i`. Failing that, it joins the
    first leader whose embedding is within the squared distance `furthest`, unless the two share
    a positive number in `apart`, or one has a negative one. A `distinct` hit always leads.
    """
    leader = np.arange(neighbours.size)
    known, count = np.empty(neighbours.size, np.int64), 0
    for i in range(neighbours.size):
        if not distinct[i]:
            if neighbours[i] != i:
                leader[i] = leader[neighbours[i]]
            elif apart[i] >= 0:
                leader[i] = _first_alike(i, known[:count], embeddings, apart, furthest)
        if leader[i] == i and apart[i] >= 0:
            known[count] = i
            count += 1
    return leader


@kernel
def _first_alike(
    i: int, others: np.ndarray, embeddings: np.ndarray, apart: np.ndarray, furthest: int
) -> int:
    width = embeddings.shape[1]
    glance = min(_GLANCE, width)
    roughly = _GLANCE_SLACK * furthest * glance / width
    for other in others:
        if (
            _squared_distance(embeddings, i, other, glance) <= roughly
            and (apart[i] == 0 or apart[i] != apart[other])
            and _squared_distance(embeddings, i, other, width) <= furthest
        ):
            return other
    return i


@kernel
def _squared_distance(rows: np.ndarray, one: int, other: int, width: int) -> np.int32:
    total = np.int32(0)
    for n in range(width):
        difference = np.int32(np.int32(rows[one, n]) - np.int32(rows[other, n]))
        total = np.int32(total + np.int32(difference * difference))
    return total
