"""The unlabelled shots that are worth a user's verdict."""

import math
from collections.abc import Iterable

import numpy as np

from vire.analysis import meaning
from vire.analysis.confidence import PRESENT
from vire.analysis.ranks import best_of_runs
from vire.search.features import MEANING
from vire.search.snapshot import Snapshot

_CANDIDATES = 300
_NEAR_DUPLICATE = 0.93
# In log-odds, what a shot loses for each one before it that is so related to it.
_SAME_VIDEO = 0.1
_SAME_TAKE = 1.5
_SAME_PICTURE = 2.0


def to_review(
    snapshot: Snapshot, confidences: np.ndarray, labelled: Iterable[int], count: int, seen: bool
) -> tuple[list[int], list[int]]:
    """The rows of the best and of the most doubtful. Where few are likely, the best are few."""
    open_ = snapshot.alive & ~np.isnan(confidences)
    open_[list(labelled)] = False
    with np.errstate(divide="ignore"):
        log_odds = np.log(confidences / (1 - confidences))
    likely = open_ & (confidences >= PRESENT)
    fewest = math.ceil(min(count, int(np.count_nonzero(open_))) / 3)
    pool, wanted = (likely, count) if np.count_nonzero(likely) >= fewest else (open_, fewest)
    best = _varied(snapshot, np.where(pool, log_odds, -np.inf), wanted, seen)
    open_[best] = False
    doubtful = _varied(snapshot, np.where(open_, -np.abs(log_odds), -np.inf), count, seen)
    return _surest_first(best, confidences), _surest_first(doubtful, confidences)


def _varied(snapshot: Snapshot, merits: np.ndarray, count: int, seen: bool) -> list[int]:
    # One long take could fill the first list, and a library of one take leaves the second short.
    anywhere = _highest(merits, np.arange(len(merits)))
    rows = np.union1d(anywhere, _highest(merits, best_of_runs(merits, snapshot.take_ids)))
    left = merits[rows]
    videos, takes = snapshot.video_ids[rows], snapshot.take_ids[rows]
    embeddings = meaning.decode(snapshot.gather(MEANING, rows)[0])
    chosen = []
    for _ in range(min(count, len(rows))):
        n = np.argmax(left)
        chosen.append(int(rows[n]))
        left[n] = -np.inf
        left -= _SAME_VIDEO * (videos == videos[n]) + _SAME_TAKE * (takes == takes[n])
        if seen:
            left -= _SAME_PICTURE * (embeddings @ embeddings[n] > _NEAR_DUPLICATE)
    return chosen


def _highest(merits: np.ndarray, rows: np.ndarray) -> np.ndarray:
    rows = rows[merits[rows] > -np.inf]
    if len(rows) <= _CANDIDATES:
        return rows
    return rows[np.argpartition(-merits[rows], _CANDIDATES)[:_CANDIDATES]]


def _surest_first(rows: list[int], confidences: np.ndarray) -> list[int]:
    return sorted(rows, key=lambda row: -confidences[row])
