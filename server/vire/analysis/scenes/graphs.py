"""Scene transition graphs, without building the graphs.

Yeung, Yeo and Liu (1998) cluster shots by complete linkage, under a distance threshold and a
maximum gap in time, and join the clusters of consecutive shots. Scenes end at the cut edges
of that graph, which are exactly the boundaries that no cluster has members on both sides of.

Distances are kept in a band: `band[i, k]` is from shot i to shot i + k + 1, and infinite
past the last shot.
"""

import numpy as np

from vire.analysis.kernel import kernel
from vire.analysis.scenes.rows import Floats

# Each graph draws its maximum gap, in shots, and its threshold, as a quantile of the
# distances between shots no further apart than the longest gap.
MIN_GAP, MAX_GAP = 3, 15
QUANTILES = (0.0, 0.3)


@kernel
def banded_distances(rows: Floats, gap: int, chi: bool) -> Floats:
    """Euclidean distances, or with `chi` the root of Σ (a − b)² / (a + b), for a, b ≥ 0."""
    band = np.full((len(rows), gap), np.inf)
    for shot in range(len(rows)):
        for other in range(shot + 1, min(shot + gap + 1, len(rows))):
            total = 0.0
            for column in range(rows.shape[1]):
                a, b = rows[shot, column], rows[other, column]
                if a != b:
                    total += (a - b) ** 2 / (a + b) if chi else (a - b) ** 2
            band[shot, other - shot - 1] = np.sqrt(total)
    return band


def graph_votes(band: Floats, graphs: int, random: np.random.Generator) -> Floats:
    """For each shot, the share of graphs with random parameters in which it opens a scene."""
    votes = np.ones(len(band))
    if len(band) < 2:
        return votes
    gaps = random.integers(MIN_GAP, MAX_GAP, graphs, endpoint=True)
    thresholds = np.quantile(band[np.isfinite(band)], random.uniform(*QUANTILES, graphs))
    # Graphs with the same gap are cuts of one dendrogram.
    cuts = sum(
        np.searchsorted(np.sort(thresholds[gaps == gap]), bridging_distances(band[:, :gap]))
        for gap in np.unique(gaps)
    )
    # The gap alone would break up a long run of identical shots.
    votes[1:] = np.where(band[:-1, 0] > 0, cuts / graphs, 0)
    return votes


@kernel
def bridging_distances(band: Floats) -> Floats:
    """For each boundary, the lowest threshold at which some cluster has members on both sides.

    The band's width is the maximum gap. A cluster goes by its first shot, and merges are found
    by following nearest neighbours until two point at each other, which for complete linkage
    gives the same dendrogram as always merging the closest pair.
    """
    band = band.copy()
    bridged = np.full(len(band) - 1, np.inf)
    last = np.arange(len(band))
    for start in range(len(band)):
        chain = [start]
        while chain:
            nearest, distance = _nearest(band, chain[-1])
            if nearest < 0:
                chain.pop()
            elif len(chain) < 2 or nearest != chain[-2]:
                chain.append(nearest)
            else:
                first, second = min(chain[-1], nearest), max(chain[-1], nearest)
                _merge(band, first, second)
                last[first] = max(last[first], last[second])
                for boundary in range(first, last[first]):
                    bridged[boundary] = min(bridged[boundary], distance)
                chain.pop()
                chain.pop()
                if not chain:
                    chain.append(first)
    return bridged


@kernel
def _distance(band: Floats, one: int, other: int) -> float:
    lag = abs(one - other)
    return band[min(one, other), lag - 1] if 0 < lag <= band.shape[1] else np.inf


@kernel
def _nearest(band: Floats, cluster: int) -> tuple[int, float]:
    """The closest cluster, the earliest among equals; -1 if none can be joined."""
    shots, gap = band.shape
    nearest, least = -1, np.inf
    for other in range(max(cluster - gap, 0), min(cluster + gap + 1, shots)):
        distance = _distance(band, cluster, other)
        if distance < least:
            nearest, least = other, distance
    return nearest, least


@kernel
def _merge(band: Floats, first: int, second: int) -> None:
    shots, gap = band.shape
    for other in range(max(first - gap, 0), min(first + gap + 1, shots)):
        if other != first:
            furthest = max(_distance(band, first, other), _distance(band, second, other))
            band[min(first, other), abs(first - other) - 1] = furthest
    band[second] = np.inf
    for other in range(max(second - gap, 0), second):
        band[other, second - other - 1] = np.inf
