"""The words of many videos, mapped to their shots and inverted for search."""

import sys
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from vire.analysis.transcript import SOURCES, Source
from vire.analysis.words import postings
from vire.analysis.words.block import TERM, TOKEN, Block

# Times in subtitles are rounded, and a word that begins on a cut belongs to the new shot.
_SLACK = 0.02


@dataclass(frozen=True)
class PlacedBlock:
    block: Block
    source: Source
    rows: slice
    """Those of its video."""


class _Lookup:
    """From keys to the terms that have them."""

    def __init__(self, keys: np.ndarray, terms: np.ndarray) -> None:
        self._order = terms[np.argsort(keys[terms])].astype(np.int32)
        self._keys = keys[self._order]

    def terms(self, keys: Collection[int]) -> np.ndarray:
        return postings.with_keys(self._keys, self._order, np.array(list(keys), np.int64))


class WordIndex:
    """A position is a token's place in the whole, which goes video after video.

    The arrays below have a value per position.
    """

    def __init__(self, blocks: Sequence[PlacedBlock], shot_starts: np.ndarray) -> None:
        blocks = sorted(blocks, key=lambda each: each.rows.start)
        self.languages = {language for each in blocks for language in each.block.languages}
        self._row_count = len(shot_starts)
        self._spellings = [each.block.spellings for each in blocks]
        lengths = np.array([len(each.block.tokens) for each in blocks], np.int64)
        tokens = _join([each.block.tokens for each in blocks], TOKEN)
        self.time, self._follows = tokens["time"].copy(), tokens["follows"].copy()
        self.segment, self.offset, self.length = (
            _narrowest(tokens[name]) for name in ("segment", "offset", "length")
        )
        spans = np.array([(b.rows.start, b.rows.stop) for b in blocks], np.int64).reshape(-1, 2)
        self.row, first, last = (
            postings.rows_at(tokens[name] + slack, np.r_[0, lengths.cumsum()], spans, shot_starts)
            for name, slack in (("time", _SLACK), ("since", _SLACK), ("until", -_SLACK))
        )
        self._before, self._after = _row_counts(self.row - first), _row_counts(last - self.row)
        codes = np.array([SOURCES.index(each.source) for each in blocks], np.uint8)
        self.source = np.repeat(codes, lengths)
        self._shown = self.source == SOURCES.index("screen-text")
        self.terms, self._term = _merge_terms(blocks, tokens["term"], lengths)
        self._forms = self.terms["form"].copy()
        self._by_form = _Lookup(self._forms, np.arange(len(self.terms)))
        self._by_stem = _Lookup(self.terms["stem"], np.flatnonzero(~self.terms["stop"]))
        self._postings, self._starts = postings.inverted(self._term, len(self.terms))

    @cached_property
    def spellings(self) -> Mapping[int, tuple[str, ...]]:
        """By their length. Interned, they are held once for all of a library's indexes."""
        by_length = defaultdict(list)
        # Split all at once, the few strings that stay would lie scattered among the freed ones.
        forms = set(chain.from_iterable(own.split("\n") for own in self._spellings))
        # This frees each video's own list, too.
        self._spellings = list(map(sys.intern, forms))
        for form in self._spellings:
            by_length[len(form)].append(form)
        return {length: tuple(forms) for length, forms in by_length.items()}

    @cached_property
    def word_counts(self) -> np.ndarray:
        """For each row, stop words aside."""
        counted = (~self.terms["stop"])[self._term]
        return postings.words_per_row(counted, self.row, self._after, self._shown, self._row_count)

    def spelled(self, forms: Collection[int]) -> np.ndarray:
        """The terms written in one of these forms, which are distinct."""
        return self._by_form.terms(forms)

    def meanings(self, forms: Collection[int]) -> list[tuple[int, bool]]:
        """For each of those terms, its stem and whether it is a stop word."""
        return [self.terms.item(term)[1:] for term in self.spelled(forms).tolist()]

    def stemmed(self, stems: Collection[int]) -> np.ndarray:
        """The terms with one of these stems, which are distinct; stop words aside."""
        return self._by_stem.terms(stems)

    def positions(self, terms: np.ndarray, sources: Collection[Source]) -> np.ndarray:
        """In order."""
        wanted = sum(1 << SOURCES.index(source) for source in sources)
        found = postings.posted(self._postings, self._starts, terms, self.source, wanted)
        return np.sort(found) if len(terms) > 1 else found

    def frequency(self, form: int) -> int:
        terms = self.spelled([form]).tolist()
        return sum(int(self._starts[term + 1] - self._starts[term]) for term in terms)

    def phrase_positions(
        self, forms: Sequence[int], rarest: int, sources: Collection[Source]
    ) -> np.ndarray:
        """Where the phrase begins, in order. Any of its words will do as the `rarest`."""
        anchors, wanted = self.positions(self.spelled([forms[rarest]]), sources), np.array(forms)
        return postings.phrases(anchors, rarest, wanted, self._term, self._forms, self._follows)

    def passages(self, positions: np.ndarray, reach: int) -> tuple[np.ndarray, ...]:
        """A row of forms around each position, their stems, and which a phrase could reach."""
        around = positions[:, None] + np.arange(-reach, reach + 1)
        inside = around.clip(0, len(self._term) - 1)
        breaks = np.cumsum(~self._follows[inside] & (around == inside), axis=1)
        terms, joined = self._term[inside], (breaks == breaks[:, [reach]]) & (around == inside)
        return self._forms[terms], self.terms["stem"][terms], joined

    def stems_spoken_in(self, row: int) -> list[int]:
        terms = self.terms[self._term[np.flatnonzero((self.row == row) & ~self._shown)]]
        return list(dict.fromkeys(terms["stem"][~terms["stop"]].tolist()))

    def evidence(self, positions: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows that these phrases count for, and how often; below 1 for a mere neighbour."""
        return postings.evidence(positions, length, *self._reaches, self._row_count)

    def reaching(
        self, positions: np.ndarray, length: int, row: int, video: slice
    ) -> list[tuple[int, bool]]:
        """Those of the phrases that count for a row, each with whether it is in the shot itself."""
        return postings.reaching(positions, length, *self._reaches, row, (video.start, video.stop))

    @property
    def _reaches(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        return self.row, self._before, self._after, self._shown


def _row_counts(differences: np.ndarray) -> np.ndarray:
    """Of the rows on one side for which a word counts too. No caption outlasts 65,535 shots."""
    return differences.clip(0, np.iinfo(np.uint16).max).astype(np.uint16)


def _narrowest(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _join(arrays: Sequence[np.ndarray], dtype: np.dtype) -> np.ndarray:
    """As bytes: NumPy would compare the fields of every array, and copy field by field."""
    return np.frombuffer(b"".join([array.view(np.uint8).data for array in arrays]), dtype)


def _merge_terms(
    blocks: Sequence[PlacedBlock], own_terms: np.ndarray, lengths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """One list of distinct terms, and each token's place in it."""
    terms = _join([each.block.terms for each in blocks], TERM)
    firsts, merged = postings.numbered(terms["form"] * 3 + terms["stem"] + terms["stop"])
    starts = np.cumsum([0, *(len(each.block.terms) for each in blocks)])[:-1]
    return terms.take(firsts), merged.take(np.repeat(starts, lengths) + own_terms)
