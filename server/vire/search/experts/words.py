"""Spoken and written words, by TF-IDF."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from vire.analysis.ranks import ABSTAIN
from vire.analysis.transcript import SOURCES, SPOKEN, Source
from vire.analysis.words.syntax import Typed, Words, parse
from vire.search.clauses import Clause, Lookup
from vire.search.experts.expert import Expert, Vote
from vire.search.query import Question
from vire.search.quotes import find_quote
from vire.search.samples import Sample
from vire.search.snapshot import Snapshot

_SOURCES: dict[str, Sequence[Source]] = {
    "all": SOURCES,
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

    def answer(self, snapshot: Snapshot, question: Question) -> list[Vote]:
        if question.words_in not in _SOURCES:
            return []
        lookup = Lookup(snapshot, _SOURCES[question.words_in])
        texts = {False: question.text, True: question.words}
        return [self._typed(snapshot, lookup, parse(t), meant) for meant, t in texts.items() if t]

    def resemble(self, snapshot: Snapshot, samples: Sequence[Sample]) -> dict[Sample, Vote]:
        lookup, votes = Lookup(snapshot, SPOKEN), {}
        for sample, row in ((each, each.row) for each in samples if each.row is not None):
            part, place = snapshot.locate(row)
            if stems := part.chunk.words.stems_spoken_in(place)[:_MOST_EXAMPLE_WORDS]:
                clauses = [lookup.stems([stem]) for stem in stems]
                scores, share, _ = tf_idf(snapshot, clauses)
                quote = partial(find_quote, snapshot, clauses)
                votes[sample] = Vote(self.name, _in_steps(scores), 1.0, np.sqrt(share), quote=quote)
        return votes

    def _typed(self, snapshot: Snapshot, lookup: Lookup, typed: Typed, meant: bool) -> Vote:
        """`meant` says that these are surely words, and not a description of the picture."""
        required = [lookup.phrase(words) for words in typed.phrases]
        clauses = [*required, *_loose_clauses(lookup, typed)]
        scores, share, rarity = tf_idf(snapshot, clauses)
        strength = _strength(share, rarity)
        if len(typed.loose) > 1:
            # The very words in the very order count once more.
            clauses.insert(0, lookup.phrase(typed.loose))
            scores += tf_idf(snapshot, clauses[:1])[0]
            strength[clauses[0].own_rows] = 1
        for clause in required:
            scores *= np.bincount(clause.rows, minlength=snapshot.size)
        vetoed = [_excluded(lookup, words).own_rows for words in typed.excluded]
        matching = int(np.count_nonzero(scores)) / max(snapshot.size, 1)
        return Vote(
            self.name,
            _in_steps(scores),
            _WEIGHT,
            strength=None if meant else strength,
            # When words are surely meant, every match is wanted, however many there are.
            breadth=2 * matching if meant or required else 0,
            part="words" if meant else "text",
            vetoed=np.concatenate(vetoed) if vetoed else None,
            quote=partial(find_quote, snapshot, clauses),
        )


def _loose_clauses(lookup: Lookup, typed: Typed) -> list[Clause]:
    """Stop words are looked for only when there is nothing else, and then as a phrase."""
    clauses = list(lookup.loose(typed))
    only_stop_words = clauses and not typed.phrases and all(clause.optional for clause in clauses)
    if only_stop_words and not (len(typed.loose) == 1 and len(clauses[0].rows)):
        clauses.append(lookup.phrase(typed.loose))
    return clauses


def _excluded(lookup: Lookup, words: Words) -> Clause:
    inflected = lookup.word(words[0])
    return inflected if len(words) == 1 and len(inflected.rows) else lookup.phrase(words)


def _strength(share: np.ndarray, rarity: np.ndarray) -> np.ndarray:
    """One word of a description, spoken by chance, must not bury the right picture.

    Words that are together far too rare for chance are a quotation, even if others are missing.
    """
    beyond_chance = np.clip((rarity - 1.2) / 0.6, 0, 1)
    return np.maximum(share**3, beyond_chance * np.sqrt(share))


def tf_idf(
    snapshot: Snapshot, clauses: Sequence[Clause]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each row: its score, the share of the query that it matches, and that match's rarity.

    A word that occurs in one shot alone has a rarity of 1.
    """
    scores, matched, asked = np.zeros((3, snapshot.size), np.float32)
    shots, asked_of_all = int(np.count_nonzero(snapshot.alive)), 0.0
    for clause in clauses:
        rarity = float(np.log1p(shots / max(len(clause.own_rows), 1)) / np.log1p(max(shots, 1)))
        weight = clause.worth * rarity
        scores[clause.rows] += weight * _frequency(clause.counts, snapshot.wordiness[clause.rows])
        matched[clause.rows] += weight * np.minimum(clause.counts, 1)
        if clause.optional:
            asked[clause.rows] += rarity * np.minimum(clause.counts, 1)
        else:
            asked_of_all += rarity
    return scores, matched / np.maximum(asked + asked_of_all, 1e-9), matched


def _frequency(counts: np.ndarray, wordiness: np.ndarray) -> np.ndarray:
    """BM25's, with its usual constants. The cap keeps any shot above its mere neighbours."""
    saturated = 2.2 * counts / (counts + 1.2 * (0.25 + 0.75 * np.minimum(wordiness, 5)))
    return np.where(counts < 1, counts, saturated)


def _in_steps(scores: np.ndarray) -> np.ndarray:
    steps = np.full(len(scores), ABSTAIN, np.int32)
    matching = np.flatnonzero(scores)
    steps[matching] = scores[matching] * (_STEPS / scores.max(initial=1e-9))
    return steps
