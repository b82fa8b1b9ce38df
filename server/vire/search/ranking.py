"""From a ballot to the shots that it supports, each with its score and its reasons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vire.analysis.ranks import best_first, best_of_runs
from vire.search.experts.expert import Vote
from vire.search.fusion import Ballot, Ranked, fuse
from vire.search.query import Fusion
from vire.search.quotes import Quote
from vire.search.results import Reason
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Found:
    row: int
    score: float
    why: dict[str, Reason]
    quote: Quote | None
    steps: Sequence["Found"] = ()
    folded: Sequence[int] = ()
    """The rows that it stands for."""


@dataclass(frozen=True)
class Listing:
    """Rows in their own order, each with its score."""

    rows: np.ndarray
    scores: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, which: np.ndarray | slice) -> "Listing":
        return Listing(self.rows[which], self.scores[which])

    def grouped(self, groups: np.ndarray) -> "Listing":
        """The best row of each group; `groups` has a value for every row of the snapshot."""
        return self[best_of_runs(self.scores, groups[self.rows])]

    def best(self, snapshot: Snapshot, count: int) -> "Listing":
        """Best first. Ties go by shot id, so that pages join up."""
        return self[best_first(self.scores, snapshot.shot_ids[self.rows], count)]


class Standing:
    """How the allowed shots fared in one ballot."""

    def __init__(self, ballot: Ballot, allowed: np.ndarray, fusion: Fusion) -> None:
        self.votes: list[Vote] = [vote for level in ballot for votes in level for vote in votes]
        for vote in self.votes:
            if vote.vetoed is not None:
                allowed[vote.vetoed] = False
        self._candidates = np.flatnonzero(allowed)
        self._fused = fuse(ballot, self._candidates, fusion)
        self.listing = Listing(self._candidates, self._fused.scores)[self._fused.supported]

    def found(self, row: int) -> Found:
        place = int(np.searchsorted(self._candidates, row))
        voters = [ranked for ranked in self._fused.votes if ranked.voted[place]]
        # Where an expert voted more than once, its best vote speaks for it.
        voters.sort(key=lambda ranked: -ranked.doubled[place])
        best = {ranked.vote.expert: ranked for ranked in voters}
        shares = self._fused.shares(place)
        why = {name: _reason(r, place, row, shares.get(name)) for name, r in sorted(best.items())}
        quotes = (ranked.vote.quote(row) for ranked in reversed(voters) if ranked.vote.quote)
        return Found(row, float(self._fused.scores[place]), why, next(filter(None, quotes), None))


def _reason(ranked: Ranked, place: int, row: int, share: float | None) -> Reason:
    detail = ranked.vote.explain(row) if ranked.vote.explain else None
    return Reason(rank=int(ranked.doubled[place]) / 2, share=share, detail=detail)
