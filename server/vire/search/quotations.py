"""How nearly the words typed into the search box are a quotation of some passage."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from vire.analysis.words.index import WordIndex
from vire.search.clauses import Clause
from vire.search.snapshot import Snapshot

_MOST_ROWS = 200
_MOST_ANCHORS = 400
_MOST_WORDS = 40
# What a word counts for that is in the passage, but not beside its neighbour.
_OUT_OF_ORDER = 0.4


@dataclass(frozen=True)
class TypedWord:
    form: int
    stems: Collection[int]
    weight: float


def likeness(
    snapshot: Snapshot, words: Sequence[TypedWord], clauses: Sequence[Clause], promise: np.ndarray
) -> np.ndarray:
    """From 0 to 1 per row. Only passages in the rows of most `promise` are read."""
    found, words = np.zeros(snapshot.size, np.float32), words[:_MOST_WORDS]
    rows = np.flatnonzero(promise)
    if len(rows) > _MOST_ROWS:
        rows = rows[np.argpartition(promise[rows], -_MOST_ROWS)[-_MOST_ROWS:]]
    chosen = np.zeros(snapshot.size, bool)
    chosen[rows] = True
    for number, part in enumerate(snapshot.parts):
        index, own = part.chunk.words, chosen[part.rows]
        if not own.any():
            continue
        anchors = np.concatenate([clause.positions[number] for clause in clauses])
        anchors = anchors[own[index.row[anchors]]]
        best_first = np.argsort(-promise[part.rows][index.row[anchors]], kind="stable")
        anchors = anchors[best_first[:_MOST_ANCHORS]]
        np.maximum.at(found[part.rows], index.row[anchors], _around(index, anchors, words))
    return found


def _around(index: WordIndex, anchors: np.ndarray, words: Sequence[TypedWord]) -> np.ndarray:
    """For the passage around each anchor, the weighted share of the words that it has in order."""
    terms, joined = index.passages(anchors, reach=len(words) + 2)
    # By anchor, place in the passage, and typed word.
    matches = np.stack(
        [(terms["form"] == w.form) | np.isin(terms["stem"], list(w.stems)) for w in words], axis=2
    )
    matches &= joined[:, :, None]
    in_order = np.full((len(anchors), len(words)), len(words) == 1)
    # People drop, add or change a word, so a neighbour may be one further away on either side.
    for spoken, typed in ((1, 1), (2, 1), (1, 2), (2, 2)):
        pairs = (matches[:, :-spoken, :-typed] & matches[:, spoken:, typed:]).any(axis=1)
        in_order[:, :-typed] |= pairs
        in_order[:, typed:] |= pairs
    weights = np.array([word.weight for word in words], np.float32)
    counted = np.where(in_order, 1, _OUT_OF_ORDER) * matches.any(axis=1)
    return counted @ weights / weights.sum()
