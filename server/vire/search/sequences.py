"""Sequences: one shot for each step, in order, within one video."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vire.analysis.chains import NONE, best_followers, chained
from vire.search.query import Fusion
from vire.search.ranking import Found, Listing, Ranking
from vire.search.snapshot import Snapshot

# Times are sums of frame lengths, so shots that touch may be a rounding error apart.
_SLACK = 1e-4


class Chains:
    """For each shot of the first step, the best shots for all the others.

    Weighted scores are multiplied, so that one fine step cannot make up for a missing one.
    The paper's are linear in rank, and are added.
    """

    def __init__(
        self, snapshot: Snapshot, steps: Sequence[Ranking], gaps: Sequence[float], fusion: Fusion
    ) -> None:
        self._steps = steps
        self._added = fusion == "borda"
        self._followers: list[np.ndarray] = []
        total = steps[-1].listing.scores
        for step, gap in zip(steps[-2::-1], gaps[::-1], strict=True):
            followers = _followers(snapshot, total, gap + _SLACK)
            total = chained(step.listing.scores, followers, total, self._added)
            self._followers.insert(0, followers)
        self.listing = Listing(total)

    def paths(self, rows: np.ndarray) -> list[np.ndarray]:
        """For each step, its row in the chain that starts at each of `rows`."""
        paths = [rows]
        for followers in self._followers:
            paths.append(followers[paths[-1]])
        return paths

    def found(self, rows: np.ndarray) -> list[Found]:
        by_step = [step.found(own) for step, own in zip(self._steps, self.paths(rows), strict=True)]
        count, totals = len(self._steps), self.listing.scores[rows]
        full = np.prod([step.full for step in self._steps])
        means = totals / count if self._added else (totals / full) ** (1 / count)
        return [
            replace(steps[0], score=mean, steps=steps)
            for mean, steps in zip(means.tolist(), zip(*by_step, strict=True), strict=True)
        ]


def _followers(snapshot: Snapshot, values: np.ndarray, within: float) -> np.ndarray:
    """As rows of the snapshot. No video lies in two chunks."""
    followers = np.empty(snapshot.size, np.int32)
    for part in snapshot.parts:
        times = part.chunk.video_ids, part.chunk.starts, part.chunk.ends
        own = best_followers(*times, values[part.rows], within)
        followers[part.rows] = np.where(own == NONE, NONE, own + part.first_row)
    return followers
