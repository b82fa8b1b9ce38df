"""Sequences: one shot for each step, in order, within one video."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vire.analysis.chains import NONE, best_followers
from vire.search.query import Fusion
from vire.search.ranking import Found, Listing, Standing
from vire.search.snapshot import Snapshot

# Times are sums of frame lengths, so shots that touch may be a rounding error apart.
_SLACK = 1e-4


class Chains:
    """For each shot of the first step, the best shots for all the others.

    Weighted scores are multiplied, so that one fine step cannot make up for a missing one.
    The paper's are linear in rank, and are added.
    """

    def __init__(
        self, snapshot: Snapshot, steps: Sequence[Standing], gaps: Sequence[float], fusion: Fusion
    ) -> None:
        self._steps = steps
        self._followers: list[np.ndarray] = []
        times = snapshot.video_ids, snapshot.starts, snapshot.ends
        total = _values(snapshot, steps[-1], fusion)
        for step, gap in zip(steps[-2::-1], gaps[::-1], strict=True):
            followers = best_followers(*times, total, gap + _SLACK)
            later = np.where(followers == NONE, -np.inf, total[followers])
            total = _values(snapshot, step, fusion) + later
            self._followers.insert(0, followers)
        rows = np.flatnonzero(total > -np.inf)
        mean = total[rows] / len(steps)
        self.listing = Listing(rows, mean if fusion == "borda" else np.exp(mean))

    def paths(self, rows: np.ndarray) -> list[np.ndarray]:
        """For each step, its row in the chain that starts at each of `rows`."""
        paths = [rows]
        for followers in self._followers:
            paths.append(followers[paths[-1]])
        return paths

    def found(self, row: int) -> Found:
        path = (int(rows[0]) for rows in self.paths(np.array([row])))
        steps = [step.found(own) for step, own in zip(self._steps, path, strict=True)]
        score = self.listing.scores[np.searchsorted(self.listing.rows, row)]
        return replace(steps[0], score=float(score), steps=steps)


def _values(snapshot: Snapshot, step: Standing, fusion: Fusion) -> np.ndarray:
    values, scores = np.full(snapshot.size, -np.inf), step.listing.scores
    values[step.listing.rows] = scores if fusion == "borda" else np.log(np.maximum(scores, 1e-30))
    return values
