"""Spoken and written words, by TF-IDF."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from vire.analysis.ranks import ABSTAIN
from vire.analysis.transcript import SOURCES, SPOKEN, Source
from vire.analysis.words.syntax import Words, parse
from vire.search.clauses import Clause, Lookup
from vire.search.experts.expert import Expert, Vote
from vire.search.query import Query
from vire.search.quotes import find_quote
from vire.search.snapshot import Snapshot

_SOURCES: dict[str, Sequence[Source]] = {
    "both": SOURCES,
    "speech": SPOKEN,
    "screen": ("screen-text",),
}
_STEPS = 1 << 18
_MOST_EXAMPLE_WORDS = 40
# A full match of the words outranks the best picture, which is only ever a best guess.
_WEIGHT = 1.5


class SpokenAndWritten(Expert):
    name = "words"
    level = "lexical"

    def answer(self, snapshot: Snapshot, query: Query) -> list[Vote]:
        lookup = Lookup(snapshot, _SOURCES[query.words_in])
        votes = [self._typed(snapshot, lookup, query.text)] if query.text else []
        if query.words:
            # Here the user has said that these are words, so part of them is evidence too.
            vote = self._typed(snapshot, lookup, query.words)
            votes.append(replace(vote, strength=None))
        return votes

    def resemble(self, snapshot: Snapshot, rows: Sequence[int]) -> dict[int, Vote]:
        lookup, votes = Lookup(snapshot, SPOKEN), {}
        for row in rows:
            part, place = snapshot.locate(row)
            if stems := part.chunk.words.stems_spoken_in(place)[:_MOST_EXAMPLE_WORDS]:
                clauses = [lookup.stems([stem]) for stem in stems]
                scores, share = tf_idf(snapshot, clauses)
                quote = partial(find_quote, snapshot, clauses)
                votes[row] = Vote(self.name, _in_steps(scores), 1.0, np.sqrt(share), quote=quote)
        return votes

    def _typed(self, snapshot: Snapshot, lookup: Lookup, text: str) -> Vote:
        typed = parse(text)
        required = [lookup.phrase(words) for words in typed.phrases]
        clauses = [*required, *lookup.loose(typed.loose)]
        verbatim = [lookup.phrase(typed.loose)] if typed.loose else []
        scores, share = tf_idf(snapshot, clauses or verbatim)
        if clauses and len(typed.loose) > 1:
            # The very words in the very order count once more.
            scores += tf_idf(snapshot, verbatim)[0]
        for clause in required:
            scores[np.isin(np.arange(snapshot.size), clause.rows, invert=True)] = 0
        vetoed = [_excluded(lookup, words).own_rows for words in typed.excluded]
        return Vote(
            self.name,
            _in_steps(scores),
            _WEIGHT,
            # A common word of a description, spoken by chance, must not bury the right picture.
            strength=share**3,
            vetoed=np.concatenate(vetoed) if vetoed else None,
            quote=partial(find_quote, snapshot, [*verbatim, *clauses]),
        )


def _excluded(lookup: Lookup, words: Words) -> Clause:
    inflected = lookup.word(words[0])
    return inflected if len(words) == 1 and len(inflected.rows) else lookup.phrase(words)


def tf_idf(snapshot: Snapshot, clauses: Sequence[Clause]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's score, and the share of the query, by rarity, that it matches."""
    scores, matched = np.zeros((2, snapshot.size), np.float32)
    shots, whole = int(np.count_nonzero(snapshot.alive)), 0.0
    for clause in clauses:
        rarity = _rarity(clause, shots)
        weight = clause.worth * rarity
        scores[clause.rows] += weight * _frequency(clause.counts, snapshot.wordiness[clause.rows])
        matched[clause.rows] += weight * np.minimum(clause.counts, 1)
        whole += rarity
    return scores, matched / np.float32(whole or 1)


def _frequency(counts: np.ndarray, wordiness: np.ndarray) -> np.ndarray:
    """BM25's, with its usual constants. The cap keeps any shot above its mere neighbours."""
    saturated = 2.2 * counts / (counts + 1.2 * (0.25 + 0.75 * np.minimum(wordiness, 5)))
    return np.where(counts < 1, counts, saturated)


def _rarity(clause: Clause, shots: int) -> float:
    return float(np.log1p(shots / max(len(clause.own_rows), 1)))


def _in_steps(scores: np.ndarray) -> np.ndarray:
    steps = np.full(len(scores), ABSTAIN, np.int32)
    matching = np.flatnonzero(scores)
    steps[matching] = scores[matching] * (_STEPS / scores.max(initial=1e-9))
    return steps
