"""From a ballot to a page of rows, each with its reasons."""

from dataclasses import dataclass

import numpy as np

from vire.analysis.ranks import best_first, best_of_runs
from vire.search.fusion import Ballot, Fused, fuse
from vire.search.query import Fusion
from vire.search.quotes import Quote
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Found:
    row: int
    score: float
    ranks: dict[str, float]
    """By expert; the best, where one voted more than once."""
    quote: Quote | None


def rank(
    snapshot: Snapshot,
    ballot: Ballot,
    allowed: np.ndarray,
    fusion: Fusion,
    page: slice,
    groups: np.ndarray | None = None,
) -> tuple[list[Found], int]:
    """The page, and how many results there are in all. A group is shown by its best row."""
    candidates = np.flatnonzero(allowed)
    fused = fuse(ballot, candidates, fusion)
    chosen = np.flatnonzero(fused.supported)
    if groups is not None:
        chosen = chosen[best_of_runs(fused.scores[chosen], groups[candidates[chosen]])]
    order = best_first(fused.scores[chosen], snapshot.shot_ids[candidates[chosen]], page.stop)
    return [_found(fused, n, int(candidates[n])) for n in chosen[order[page]]], len(chosen)


def _found(fused: Fused, candidate: int, row: int) -> Found:
    ranks: dict[str, float] = {}
    quote = None
    for ranked in fused.votes:
        if ranked.voted[candidate]:
            own = int(ranked.doubled[candidate]) / 2
            ranks[ranked.vote.expert] = min(own, ranks.get(ranked.vote.expert, own))
            quote = (ranked.vote.quote and ranked.vote.quote(row)) or quote
    return Found(row, float(fused.scores[candidate]), ranks, quote)
