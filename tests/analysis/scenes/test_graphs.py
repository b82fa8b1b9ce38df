from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from vire.analysis.scenes import graphs


def rows_of(elements):
    shapes = st.tuples(st.integers(2, 18), st.just(2))
    return arrays(np.float64, shapes, elements=elements, fill=st.nothing())


def plain_clusters(rows, gap, threshold):
    """Complete linkage: always merge the closest pair, the earliest among equals."""

    def distance(one, other):
        return max(
            np.sqrt(np.square(rows[i] - rows[j]).sum()) if abs(i - j) <= gap else np.inf
            for i, j in product(one, other)
        )

    clusters = [[shot] for shot in range(len(rows))]
    while len(clusters) > 1:
        one, other = min(combinations(clusters, 2), key=lambda pair: distance(*pair))
        if distance(one, other) > threshold:
            break
        clusters.remove(other)
        one += other
    return clusters


def plain_cut_edges(rows, gap, threshold):
    """Build the graph, take away each edge in turn, and see whether its ends still connect."""
    node = {shot: c[0] for c in plain_clusters(rows, gap, threshold) for shot in c}
    steps = list(pairwise(node[shot] for shot in range(len(rows))))

    def is_cut(edge):
        reached = {edge[0]}
        for _ in steps:
            reached |= {end for step in steps if step != edge and reached & {*step} for end in step}
        return edge[1] not in reached

    return [is_cut(step) for step in steps]


# Few distinct values make many ties; many make few.
@settings(max_examples=150)
@given(
    rows_of(st.integers(0, 3)) | rows_of(st.integers(0, 256).map(lambda value: value / 64)),
    st.integers(1, 8),
    st.floats(0, 4),
)
def test_cuts_are_the_cut_edges_of_the_graph(rows, gap, threshold):
    bridged = graphs.bridging_distances(graphs.banded_distances(rows, gap, False))
    assert (bridged > threshold).tolist() == plain_cut_edges(rows, gap, threshold)


def test_votes_count_the_graphs_one_by_one():
    rows = np.random.default_rng(1).random((20, 2))
    band = graphs.banded_distances(rows, graphs.MAX_GAP, False)
    random = np.random.default_rng(7)
    gaps = random.integers(graphs.MIN_GAP, graphs.MAX_GAP, 20, endpoint=True)
    thresholds = np.quantile(band[np.isfinite(band)], random.uniform(*graphs.QUANTILES, 20))
    cuts = [plain_cut_edges(rows, *drawn) for drawn in zip(gaps, thresholds, strict=True)]
    votes = graphs.graph_votes(band, 20, np.random.default_rng(7))
    assert votes == pytest.approx([1, *np.mean(cuts, axis=0)])


def test_chi_distance_skips_concepts_that_neither_shot_shows():
    band = graphs.banded_distances(np.array([[1, 0, 0.2], [0.5, 0, 0.6]]), 1, True)
    assert band[:, 0] == pytest.approx([np.sqrt(0.5**2 / 1.5 + 0.4**2 / 0.8), np.inf])
