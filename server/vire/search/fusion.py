"""Borda counts: from the votes of experts to one score per shot.

A ballot has levels; a level has alternatives (its examples, any of which will do); and an
alternative has votes (the features of one example).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from vire.analysis.ranks import ABSTAIN, doubled_ranks
from vire.search.experts.expert import Vote
from vire.search.query import Fusion

Ballot = Sequence[Sequence[Sequence[Vote]]]

# Weighted points have halved at about this rank.
_DEPTH = 10


@dataclass(frozen=True)
class Ranked:
    """One vote, among the candidates."""

    vote: Vote
    doubled: np.ndarray
    voted: np.ndarray
    strength: np.ndarray | None


@dataclass(frozen=True)
class Fused:
    """Each array has a value per candidate."""

    scores: np.ndarray
    """From 0 to 1."""
    supported: np.ndarray
    """False where every expert abstained."""
    votes: Sequence[Ranked]

    def shares(self, candidate: int) -> dict[str, float]:
        return {}


def fuse(ballot: Ballot, candidates: np.ndarray, fusion: Fusion) -> Fused:
    """`candidates` are rows, in order. Ranks count only them."""
    levels = [
        [[_ranked(vote, candidates) for vote in votes] for votes in level if votes]
        for level in ballot
        if any(level)
    ]
    votes = [ranked for level in levels for alternative in level for ranked in alternative]
    # A level that has nothing to say on any shot would only lower all scores alike.
    levels = [level for level in levels if any(r.voted.any() for own in level for r in own)]
    if not levels:
        return Fused(np.zeros(len(candidates)), np.zeros(len(candidates), bool), [])
    scores = _borda(levels) if fusion == "borda" else _weighted(levels)
    return Fused(scores, reduce(np.logical_or, (ranked.voted for ranked in votes)), votes)


def _ranked(vote: Vote, candidates: np.ndarray) -> Ranked:
    scores = _among(vote.scores, candidates)
    strength = None if vote.strength is None else _among(vote.strength, candidates)
    return Ranked(vote, doubled_ranks(scores), scores != ABSTAIN, strength)


def _among(values: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    return values if len(values) == len(candidates) else values[candidates]


def _borda(levels: Sequence[Sequence[Sequence[Ranked]]]) -> np.ndarray:
    """The VIRE paper (TRECVID 2003), sections 2.1 and 3.1. Each step ranks afresh."""

    def combined(ranks: Sequence[np.ndarray], operator: np.ufunc) -> np.ndarray:
        return ranks[0] if len(ranks) == 1 else doubled_ranks(-reduce(operator, ranks))

    by_example = [[combined([r.doubled for r in votes], np.add) for votes in own] for own in levels]
    total = reduce(np.add, (combined(ranks, np.minimum) for ranks in by_example))
    shots = len(levels[0][0][0].doubled)
    return 1 - (total / (2 * len(levels)) - 1) / max(shots, 1)


def _weighted(levels: Sequence[Sequence[Sequence[Ranked]]]) -> np.ndarray:
    """Top-heavy points: a weak expert can then reorder a strong one's list, but not drown it."""
    by_example = [[reduce(np.add, map(_points, votes)) for votes in own] for own in levels]
    total = reduce(np.add, (reduce(np.maximum, points) for points in by_example))
    best = sum(max(sum(r.vote.weight for r in votes) for votes in level) for level in levels)
    return total / best


def _points(ranked: Ranked) -> np.ndarray:
    depth = 2 * (_DEPTH + ranked.vote.breadth * len(ranked.doubled))
    points = ranked.vote.weight * depth / (depth - 2 + ranked.doubled) * ranked.voted
    return points if ranked.strength is None else points * ranked.strength
