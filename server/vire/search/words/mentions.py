"""How well each video's catalogue fields and names match typed words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from vire.analysis.words.catalogue import CatalogueWords, distinct, parted
from vire.analysis.words.languages import DEFAULT, is_stop_word
from vire.analysis.words.syntax import Typed, Words
from vire.analysis.words.tokens import fold, is_unspaced

# How sure a match is, where the very words of a whole value count 1.
_INFLECTED, _IN_ORDER, _NAMED, _SCATTERED = 0.95, 0.88, 0.8, 0.5
_LONGEST_DETAIL = 100


@dataclass(frozen=True)
class Asked:
    words: Words
    exact: bool = False
    required: bool = False


def asked_for(typed: Typed) -> list[Asked]:
    """Stop words are looked for only when there is nothing else, and then as a phrase."""
    asked = [Asked(words, exact=True, required=True) for words in typed.phrases]
    for run in dict.fromkeys(typed.runs):
        if is_unspaced(run[0]):
            asked += [Asked(pair, exact=True) for pair in (pairwise(run) if run[1:] else [run])]
        elif not is_stop_word(run[0], DEFAULT):
            asked.append(Asked(run))
    return asked or ([Asked(typed.loose, exact=True)] if typed.loose else [])


class Mentions:
    """The matches among one chunk's videos."""

    def __init__(self, index: CatalogueWords, typed: Typed, asked: Sequence[Asked]) -> None:
        self._index, self._typed, self._asked = index, typed, asked
        self._positions = [self._find(each) for each in asked]
        self.videos = [self._videos(positions) for positions in self._positions]
        """For each thing asked for, the videos that have it."""

    def excluded(self) -> np.ndarray:
        found = np.zeros(self._index.video_count, bool)
        for words in self._typed.excluded:
            found[self._videos(self._find(Asked(words, exact=len(words) > 1)))] = True
        return found

    def judge(self, rarities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each video, from 0 to 1: the share of the query that it has, and how sure that is."""
        index = self._index
        matched = np.zeros(index.video_count)
        of_values = np.zeros(len(self._values))
        for rarity, videos, positions in zip(rarities, self.videos, self._positions, strict=True):
            matched[videos] += rarity
            of_values[np.searchsorted(self._values, index.value[positions])] += rarity
        for asked, videos in zip(self._asked, self.videos, strict=True):
            if asked.required:
                matched *= np.bincount(videos, minlength=index.video_count)
        share, own_share = matched / rarities.sum(), of_values / rarities.sum()
        worths = index.worths[self._values]
        self._merits = self._closeness(share[index.video[self._values]], own_share) * worths
        sureness = np.zeros(index.video_count)
        np.maximum.at(sureness, index.video[self._values], self._merits)
        return share, sureness * np.minimum(matched, 1)

    def explain(self, video: int) -> str:
        """Its best value in the last judgement, such as "title: His Girl Friday"."""
        own = np.flatnonzero(self._index.video[self._values] == video)
        value = self._values[own[self._merits[own].argmax()]]
        words = (fold(word) for asked in self._asked for word in asked.words)
        return f"{self._index.fields[value]}: {_excerpt(self._index.texts[value], words)}"

    @cached_property
    def _all_positions(self) -> np.ndarray:
        return distinct(self._positions)

    @cached_property
    def _values(self) -> np.ndarray:
        return distinct([self._index.value[self._all_positions]])

    def _closeness(self, video_share: np.ndarray, share: np.ndarray) -> np.ndarray:
        """For each of `_values`. One word of several, met by chance, counts for next to nothing."""
        index, values, typed = self._index, self._values, self._typed
        telling = self._all_positions[index.telling[self._all_positions]]
        covered = np.bincount(np.searchsorted(values, index.value[telling]), minlength=len(values))
        whole = (covered == index.telling_lengths[values]) & (covered > 0)
        words = [fold(word) for run in (*typed.phrases, typed.loose) for word in run]
        in_order = np.isin(values, index.value[index.phrase(words)])
        # Capitals say that a name is meant, and not a thing to be seen.
        loosely = _NAMED if typed.names.issuperset(typed.loose) else _SCATTERED
        return np.select(
            [
                in_order & (index.lengths[values] == len(words)),
                whole & (share > 0.999),
                in_order & (len(words) > 2 or len(self._asked) > 1 or bool(typed.phrases)),
                # A title, and then a description of the moment within it.
                whole & (covered > 1),
            ],
            [1.0, _INFLECTED, _IN_ORDER, _IN_ORDER * video_share],
            loosely * video_share**4 * (0.8 + 0.2 * share) * (0.9 + 0.1 / index.lengths[values]),
        )

    def _find(self, asked: Asked) -> np.ndarray:
        forms = [fold(word) for word in asked.words]
        if asked.exact:
            return self._index.phrase(forms)
        found = self._index.word(forms[0])
        # "img2041" may be written "IMG_2041".
        parts = parted(forms[0])
        return distinct([found, self._index.phrase(parts)]) if len(parts) > 1 else found

    def _videos(self, positions: np.ndarray) -> np.ndarray:
        if not len(positions):
            return positions
        return distinct([self._index.video[self._index.value[positions]]])


def _excerpt(text: str, forms: Iterator[str]) -> str:
    text = " ".join(text.split())
    if len(text) <= _LONGEST_DETAIL:
        return text
    folded = fold(text)
    at = min((place for form in forms if (place := folded.find(form)) >= 0), default=0)
    start = text.rfind(" ", max(at - _LONGEST_DETAIL // 2, 0), max(at - 20, 0)) + 1
    start = start if at - start <= _LONGEST_DETAIL // 2 else at - 20
    stop = start + _LONGEST_DETAIL
    return f"{'…' * (start > 0)}{text[start:stop].strip()}{'…' * (stop < len(text))}"
