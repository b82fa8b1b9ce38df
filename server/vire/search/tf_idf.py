"""Scoring shots by the words and phrases that they hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vire.search.clauses import Clause
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Matching:
    """Each array has a value per row."""

    scores: np.ndarray
    rarity: np.ndarray
    """Summed over what it matches; what is only said nearby counts in part."""
    share: np.ndarray
    """The part of the query's rarity that it matches."""


def rarity_of(snapshot: Snapshot, clause: Clause) -> float:
    """1 for what occurs in one shot alone, or in none."""
    shots = max(snapshot.shot_count, 1)
    return float(np.log1p(shots / max(len(clause.own_rows), 1)) / np.log1p(shots))


def tf_idf(snapshot: Snapshot, clauses: Sequence[Clause]) -> Matching:
    scores, matched, asked = np.zeros((3, snapshot.size), np.float32)
    asked_of_all = 0.0
    for clause in clauses:
        rarity, present = rarity_of(snapshot, clause), np.sqrt(np.minimum(clause.counts, 1))
        weight = clause.worth * rarity
        scores[clause.rows] += weight * _frequency(clause.counts, snapshot.wordiness[clause.rows])
        matched[clause.rows] += weight * present
        if clause.optional:
            asked[clause.rows] += rarity * present
        else:
            asked_of_all += rarity
    return Matching(scores, matched, matched / np.maximum(asked + asked_of_all, 1e-9))


def _frequency(counts: np.ndarray, wordiness: np.ndarray) -> np.ndarray:
    """BM25's, with its usual constants. The cap keeps any shot above its mere neighbours."""
    saturated = 2.2 * counts / (counts + 1.2 * (0.25 + 0.75 * np.minimum(wordiness, 5)))
    return np.where(counts < 1, counts, saturated)
