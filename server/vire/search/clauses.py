"""Looking up typed words and phrases in a snapshot."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from vire.analysis.transcript import Source
from vire.analysis.words import languages
from vire.analysis.words.index import WordIndex
from vire.analysis.words.syntax import Words
from vire.analysis.words.tokens import fold, is_unspaced, key
from vire.search.snapshot import Snapshot

_NEAR_SPELLING_WORTH = 0.5
_MOST_NEAR_SPELLINGS = 8


@dataclass(frozen=True)
class Clause:
    """One word or phrase, and where it occurs."""

    positions: Sequence[np.ndarray]
    """For each part of the snapshot."""
    rows: np.ndarray
    counts: np.ndarray
    """For each of `rows`; below 1 where it is only said nearby."""
    length: int = 1
    worth: float = 1.0

    @property
    def own_rows(self) -> np.ndarray:
        return self.rows[self.counts >= 1]


class Lookup:
    def __init__(self, snapshot: Snapshot, sources: Collection[Source]) -> None:
        self._snapshot = snapshot
        self._sources = sources
        self._indexes = [part.chunk.words for part in snapshot.parts]
        self._languages = set().union(*(index.languages for index in self._indexes))

    def loose(self, words: Words) -> Iterator[Clause]:
        """A clause for each word that is no stop word, or each pair of unspaced characters."""
        for unspaced, grouped in groupby(words, key=is_unspaced):
            run = tuple(grouped)
            if unspaced:
                yield from map(self.phrase, dict.fromkeys(pairwise(run)) or [run])
            else:
                yield from filter(None, map(self._word_or_near, dict.fromkeys(run)))

    def phrase(self, words: Words) -> Clause:
        forms = [key(fold(word)) for word in words]
        return self._clause(lambda index: index.phrase_positions(forms, self._sources), len(words))

    def word(self, word: str) -> Clause:
        """In any inflection, and with or without its accents."""
        stems = {key(languages.stem(word, language)) for language in self._languages}
        return self.stems(stems | self._stems_of([fold(word)]))

    def stems(self, stems: Collection[int]) -> Clause:
        return self._clause(lambda index: index.positions(index.stemmed(stems), self._sources))

    def _word_or_near(self, word: str) -> Clause | None:
        clause = self.word(word)
        if len(clause.rows):
            return clause
        if any(
            languages.is_stop_word(word, name) for name in {*self._languages, languages.DEFAULT}
        ):
            return None
        near = self.stems(self._stems_of(self._near_spellings(fold(word))))
        return replace(near, worth=_NEAR_SPELLING_WORTH)

    def _stems_of(self, forms: Sequence[str]) -> set[int]:
        keys = [key(form) for form in forms]
        terms = (index.terms[index.spelled(keys)] for index in self._indexes)
        return {stem for own in terms for stem in own["stem"][~own["stop"]].tolist()}

    def _near_spellings(self, form: str) -> list[str]:
        """One slip is allowed from five letters and two from eight; numbers must be exact."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(form) < 5 or not form.isalpha():
            return []
        slips = 1 if len(form) < 8 else 2
        found = {
            (distance, spelling)
            for index in self._indexes
            for spelling, distance, _ in process.extract(
                form, index.spellings, scorer=OSA.distance, score_cutoff=slips, limit=None
            )
        }
        return [spelling for _, spelling in sorted(found)[:_MOST_NEAR_SPELLINGS]]

    def _clause(self, find: Callable[[WordIndex], np.ndarray], length: int = 1) -> Clause:
        positions = [find(index) for index in self._indexes]
        all_rows, all_counts = [np.empty(0, np.int64)], [np.empty(0, np.float32)]
        for part, found in zip(self._snapshot.parts, positions, strict=True):
            rows, counts = part.chunk.words.evidence(found)
            all_rows.append(rows + part.first_row)
            all_counts.append(counts)
        rows, counts = np.concatenate(all_rows), np.concatenate(all_counts)
        alive = self._snapshot.alive[rows]
        return Clause(positions, rows[alive], counts[alive], length)
