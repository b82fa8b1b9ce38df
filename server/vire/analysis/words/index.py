"""The words of many videos, mapped to their shots and inverted for search."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import DTypeLike

from vire.analysis.kernel import kernel
from vire.analysis.transcript import SOURCES, Source
from vire.analysis.words.block import TERM, TOKEN, Block

_ON_SCREEN = SOURCES.index("screen-text")
# Times in subtitles are rounded, and a word that begins on a cut belongs to the new shot.
_SLACK = 0.02
_NEIGHBOUR_SHARE = 0.3


@dataclass(frozen=True)
class PlacedBlock:
    block: Block
    source: Source
    first_row: int
    shot_starts: np.ndarray

    def rows_at(self, times: np.ndarray) -> np.ndarray:
        shots = np.searchsorted(self.shot_starts, times, "right") - 1
        return (self.first_row + np.maximum(shots, 0)).astype(np.int32)


class WordIndex:
    """A position is a token's place in the whole; the arrays below have a value per position."""

    def __init__(self, blocks: Sequence[PlacedBlock], row_count: int) -> None:
        self.languages = {language for each in blocks for language in each.block.languages}
        self._row_count = row_count
        self._spellings = [each.block.spellings for each in blocks]
        tokens = [each.block.tokens for each in blocks]
        self.time, self.segment, self.offset, self.length, self._follows = (
            _join([own[name] for own in tokens], TOKEN[name])
            for name in ("time", "segment", "offset", "length", "follows")
        )
        self.row, self.first_row, last_row = (
            _join([each.rows_at(each.block.tokens[name] + slack) for each in blocks], np.int32)
            for name, slack in (("time", _SLACK), ("since", _SLACK), ("until", -_SLACK))
        )
        self.last_row = np.maximum(last_row, self.row)
        codes = np.array([SOURCES.index(each.source) for each in blocks], np.uint8)
        self.source = np.repeat(codes, [len(own) for own in tokens])
        self.terms, self._term = _merge_terms([each.block for each in blocks])
        self._forms, self._stems = self.terms["form"].copy(), self.terms["stem"].copy()
        self._postings = np.argsort(self._term, kind="stable").astype(np.int32)
        self._starts = np.r_[0, np.bincount(self._term, minlength=len(self.terms)).cumsum()]

    @cached_property
    def spellings(self) -> list[str]:
        return list({form for forms in self._spellings for form in forms.split("\n")})

    @cached_property
    def word_counts(self) -> np.ndarray:
        """For each row, stop words aside."""
        counted = np.flatnonzero(~self.terms["stop"][self._term])
        edges = (self.row[counted], self.own_last_rows(counted, 1) + 1)
        begun, ended = (np.bincount(rows, minlength=self._row_count + 1) for rows in edges)
        return np.cumsum(begun - ended)[:-1]

    def spelled(self, forms: Collection[int]) -> np.ndarray:
        """The terms written in one of these forms."""
        return np.flatnonzero(np.isin(self._forms, list(forms)))

    def stemmed(self, stems: Collection[int]) -> np.ndarray:
        """The terms with one of these stems, stop words aside."""
        terms = np.flatnonzero(np.isin(self._stems, list(stems)))
        return terms[~self.terms["stop"][terms]]

    def positions(self, terms: np.ndarray, sources: Collection[Source]) -> np.ndarray:
        runs = [self._postings[self._starts[term] : self._starts[term + 1]] for term in terms]
        found = _join(runs, np.int32)
        wanted = np.array([source in sources for source in SOURCES])
        return found[wanted[self.source[found]]]

    def phrase_positions(self, forms: Sequence[int], sources: Collection[Source]) -> np.ndarray:
        """Where the first word of the phrase stands."""
        found = self.positions(self.spelled(forms[:1]), sources)
        found = found[found + len(forms) <= len(self._term)]
        for step, form in enumerate(forms[1:], 1):
            after = found + step
            found = found[(self._forms[self._term[after]] == form) & self._follows[after]]
        return found

    def passages(self, positions: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """A row of terms around each position, and which of them a phrase could reach from it."""
        around = positions[:, None] + np.arange(-reach, reach + 1)
        inside = around.clip(0, len(self._term) - 1)
        breaks = np.cumsum(~self._follows[inside] & (around == inside), axis=1)
        return self.terms[self._term[inside]], (breaks == breaks[:, [reach]]) & (around == inside)

    def stems_spoken_in(self, row: int) -> list[int]:
        terms = self.terms[self._term[(self.row == row) & (self.source != _ON_SCREEN)]]
        return list(dict.fromkeys(terms["stem"][~terms["stop"]].tolist()))

    def own_last_rows(self, positions: np.ndarray, length: int) -> np.ndarray:
        """From `row` to these, a phrase is itself spoken or shown."""
        shown = self.source[positions] == _ON_SCREEN
        spoken_until = np.maximum(self.row[positions], self.row[positions + length - 1])
        return np.where(shown, self.last_row[positions], spoken_until)

    def evidence(self, positions: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows that these phrases count for, and how often; below 1 for a mere neighbour."""
        if not len(positions):
            return np.empty(0, np.int64), np.empty(0, np.float32)
        own = (self.row[positions], self.own_last_rows(positions, length))
        return _spread(*own, self.first_row[positions], self.last_row[positions], self._row_count)


def _join(arrays: Sequence[np.ndarray], dtype: DTypeLike) -> np.ndarray:
    return np.concatenate([np.empty(0, dtype), *arrays])


def _merge_terms(blocks: Sequence[Block]) -> tuple[np.ndarray, np.ndarray]:
    """One list of distinct terms, and each token's place in it."""
    terms = _join([block.terms for block in blocks], TERM)
    identities = terms["form"] * 3 + terms["stem"] + terms["stop"]
    _, firsts, merged = np.unique(identities, return_index=True, return_inverse=True)
    starts = np.cumsum([0, *(len(block.terms) for block in blocks)])
    own = [
        merged[start + block.tokens["term"]] for block, start in zip(blocks, starts, strict=False)
    ]
    return terms[firsts], _join(own, np.int64).astype(np.int32)


@kernel
def _spread(
    own_firsts: np.ndarray, own_lasts: np.ndarray, firsts: np.ndarray, lasts: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray]:
    counts = np.zeros(size, np.float32)
    for i in range(firsts.size):
        for row in range(firsts[i], max(lasts[i], own_lasts[i]) + 1):
            distance = max(own_firsts[i] - row, row - own_lasts[i])
            if distance <= 0:
                counts[row] = np.floor(counts[row]) + 1
            else:
                counts[row] = max(counts[row], _NEIGHBOUR_SHARE / distance)
    reached = np.flatnonzero(counts)
    return reached, counts[reached]
