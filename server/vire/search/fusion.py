"""Borda counts: from the votes of experts to one score per shot.

A ballot has levels; a level has alternatives (its examples, any of which will do); and an
alternative has votes (the features of one example).
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from vire.analysis.ranks import ABSTAIN, doubled_ranks
from vire.search.experts.expert import Vote
from vire.search.query import Fusion

Ballot = Sequence[Sequence[Sequence[Vote]]]

# Weighted points have halved at about this rank.
_DEPTH = 10
# A graded vote's points fall by 1/e for each so many deviations that a score is behind the best.
_FALL = 1.3
# What is left of a graded vote whose best is no good match.
_GUESSING = 0.3


@dataclass(frozen=True)
class Ranked:
    """One vote, among the candidates."""

    vote: Vote
    doubled: np.ndarray
    voted: np.ndarray


Levels = Sequence[Sequence[Sequence[Ranked]]]


@dataclass(frozen=True)
class _Tally:
    expert: str
    points: np.ndarray
    lift: np.ndarray | None


@dataclass(frozen=True)
class Fused:
    """Each array has a value per candidate."""

    scores: np.ndarray
    """From 0 to 1."""
    supported: np.ndarray
    """False where every expert abstained."""
    votes: Sequence[Ranked]
    tallies: Sequence[Sequence[Sequence[_Tally]]] = field(default=(), repr=False)

    def shares(self, candidate: int) -> dict[str, float]:
        """What each expert gave to a weighted score; lifting counts for the one that lifts."""
        counted = [
            tally
            for level in self.tallies
            for tally in max(level, key=lambda own: sum(t.points[candidate] for t in own))
        ]
        points = sum(float(tally.points[candidate]) for tally in counted)
        given: Counter[str] = Counter()
        for tally in counted:
            lift = 0.0 if tally.lift is None else float(tally.lift[candidate])
            given.update({tally.expert: float(tally.points[candidate]) + points * lift})
        return {name: round(own / (given.total() or 1), 3) for name, own in given.items()}


def fuse(ballot: Ballot, candidates: np.ndarray, fusion: Fusion) -> Fused:
    """`candidates` are rows, in order. Ranks count only them."""
    levels = [
        [[_ranked(vote, candidates) for vote in votes] for votes in level if votes]
        for level in ballot
    ]
    # A level that has nothing to say on any shot would only lower all scores alike.
    levels = [level for level in levels if any(r.voted.any() for own in level for r in own)]
    if not levels:
        return Fused(np.zeros(len(candidates)), np.zeros(len(candidates), bool), [])
    votes = [ranked for level in levels for alternative in level for ranked in alternative]
    supported = reduce(np.logical_or, (ranked.voted for ranked in votes))
    if fusion == "borda":
        return Fused(_borda(levels), supported, votes)
    tallies = [[[_tally(r, candidates) for r in own] for own in level] for level in levels]
    scores = _weighted(tallies)
    for vote in (vote for level in ballot for own in level for vote in own):
        if vote.damping is not None:
            scores *= _among(vote.damping, candidates)
    return Fused(scores / (scores.max() or 1), supported, votes, tallies)


def _ranked(vote: Vote, candidates: np.ndarray) -> Ranked:
    scores = _among(vote.scores, candidates)
    return Ranked(vote, doubled_ranks(scores), scores != ABSTAIN)


def _among(values: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    return values if len(values) == len(candidates) else values[candidates]


def _borda(levels: Levels) -> np.ndarray:
    """The VIRE paper (TRECVID 2003), sections 2.1 and 3.1. Each step ranks afresh."""

    def combined(ranks: Sequence[np.ndarray], operator: np.ufunc) -> np.ndarray:
        return ranks[0] if len(ranks) == 1 else doubled_ranks(-reduce(operator, ranks))

    by_example = [[combined([r.doubled for r in votes], np.add) for votes in own] for own in levels]
    total = reduce(np.add, (combined(ranks, np.minimum) for ranks in by_example))
    shots = len(levels[0][0][0].doubled)
    return 1 - (total / (2 * len(levels)) - 1) / max(shots, 1)


def _weighted(levels: Sequence[Sequence[Sequence[_Tally]]]) -> np.ndarray:
    """Points add up, and lifts multiply them: a lift reorders a list, but cannot drown it."""

    def by_level(of: Callable[[_Tally], np.ndarray | None]) -> list[np.ndarray]:
        sums = ([_joined(np.add, map(of, own)) for own in level] for level in levels)
        return [best for own in sums if (best := _joined(np.maximum, own)) is not None]

    # In single precision, a title's points would swallow those that order its video's shots.
    scores = np.zeros(len(levels[0][0][0].points))
    for points in by_level(lambda tally: tally.points):
        scores += points
    scores *= sum(by_level(lambda tally: tally.lift), np.float32(1))
    return scores


def _joined(operator: np.ufunc, arrays: Iterable[np.ndarray | None]) -> np.ndarray | None:
    given = [array for array in arrays if array is not None]
    return reduce(operator, given) if given else None


def _tally(ranked: Ranked, candidates: np.ndarray) -> _Tally:
    vote = ranked.vote
    depth = np.float32(2 * (_DEPTH + vote.breadth * len(candidates)))
    by_rank = depth / (depth - 2 + ranked.doubled.astype(np.float32)) * ranked.voted
    if vote.graded and ranked.voted.any():
        by_rank *= _decisiveness(ranked, candidates)
    points = np.float32(vote.weight) * by_rank
    if vote.strength is not None:
        points *= _among(vote.strength, candidates)
    if isinstance(vote.lift, np.ndarray):
        return _Tally(vote.expert, points, _among(vote.lift, candidates))
    return _Tally(vote.expert, points, np.float32(vote.lift) * by_rank if vote.lift else None)


def _decisiveness(ranked: Ranked, candidates: np.ndarray) -> np.ndarray:
    """A clear lead is then hard to overturn, and a narrow one, or a mere guess, easy."""
    scores = _among(ranked.vote.scores, candidates).astype(np.float32)
    best, spread = int(scores.argmax()), float(scores.std(where=ranked.voted)) or 1.0
    # The floor keeps a ranking from ending in zeros, which would tie.
    behind = np.maximum((scores - scores[best]) / np.float32(_FALL * spread), -20)
    is_guess = ranked.vote.good and not ranked.vote.good(int(candidates[best]))
    return np.exp(behind) * np.float32(_GUESSING if is_guess else 1)
