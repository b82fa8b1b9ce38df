"""The words of some videos' catalogue fields and file names, for looking up.

A value is one field, or one spelling of a name; a position is a word's place among all of them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import regex

from vire.analysis.fields import EXTERNAL_ID, RECORDED
from vire.analysis.words.languages import DEFAULT, stem
from vire.analysis.words.stop_words import STOP_WORDS
from vire.analysis.words.tokens import find_words, fold, lower

FILE, FOLDER = "file name", "folder name"

_JOINT = regex.compile(
    r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})|\."
)
_ASCII_JOINT = re.compile(
    r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]{2}|\d)|(?<=\d)(?=[A-Za-z])|\."
)
_SURE_BREAKS = str.maketrans("_-/", "   ")
_STOP_FORMS = {language: frozenset(map(fold, words)) for language, words in STOP_WORDS.items()}
_ANY_STOP_FORM = frozenset().union(*_STOP_FORMS.values())
_SHORTEST_ROOT = 3
# A folder's name is shared by many videos, and a description says much in passing.
_WORTHS = {"title": 1.0, EXTERNAL_ID: 1.0, FILE: 1.0, FOLDER: 0.7}
_OTHER_WORTH = 0.9

Value = tuple[str, str, Sequence[str]]
"""The field's name, its text, and its folded words."""


def forms_of(text: str) -> list[str]:
    return list(chain.from_iterable(map(_forms, text.translate(_SURE_BREAKS).split())))


@lru_cache(maxsize=1 << 16)
def _forms(piece: str) -> tuple[str, ...]:
    if piece.isascii() and piece.isalnum():
        return (piece.lower(),)
    return tuple(fold(lower(word[0])) for word in find_words(piece))


def parted(name: str) -> list[str]:
    """The words within hisGirlFriday, IMG2041 and trip.2019."""
    return forms_of((_ASCII_JOINT if name.isascii() else _JOINT).sub(" ", name))


def values_of(fields: Mapping[str, str], paths: Iterable[str]) -> Iterator[Value]:
    for name, text in fields.items():
        if name == EXTERNAL_ID:
            yield from _spellings(name, text, text)
        elif name != RECORDED:
            yield name, text, forms_of(text)
    for path in paths:
        *folders, file = path.split("/")
        bare, _, suffix = file.rpartition(".")
        own = _spellings(FILE, file, bare or file)
        yield from own
        if bare:
            yield FILE, file, [*own[0][2], *forms_of(suffix)]
        for folder in folders:
            yield from _folder(folder)


def _spellings(field: str, text: str, name: str) -> list[Value]:
    whole, parts = forms_of(name), parted(name)
    return [(field, text, words) for words in ([whole] if whole == parts else [whole, parts])]


@lru_cache(maxsize=4096)
def _folder(name: str) -> list[Value]:
    return _spellings(FOLDER, name, name)


class CatalogueWords:
    def __init__(self, videos: Iterable[Iterable[Value]]) -> None:
        self.fields: list[str] = []
        self.texts: list[str] = []
        words: list[str] = []
        lengths: list[int] = []
        counts, languages = [], []
        for values in videos:
            first_value, first_word = len(lengths), len(words)
            for field, text, forms in values:
                self.fields.append(field)
                self.texts.append(text)
                lengths.append(len(forms))
                words += forms
            counts.append(len(lengths) - first_value)
            languages.append(_language(words[first_word:]))
        self._vocabulary = sorted(set(words))
        self._numbers = {form: number for number, form in enumerate(self._vocabulary)}
        self._terms = np.fromiter(map(self._numbers.__getitem__, words), np.int32, len(words))
        self._postings = np.argsort(self._terms, kind="stable").astype(np.int32)
        self._starts = np.r_[0, np.bincount(self._terms).cumsum()]
        self._language = np.array(languages)
        self.languages = set(languages)
        self.video_count = len(counts)
        self.video = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        """For each value."""
        self.value = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        """For each position."""
        self.telling = np.ones(len(words), bool)
        """For each position: it is no stop word."""
        for language in self.languages | {DEFAULT}:
            stops = self._spelled(_STOP_FORMS[language])
            self.telling[stops if language == DEFAULT else self._in(language, stops)] = False
        self.worths = np.array([_WORTHS.get(field, _OTHER_WORTH) for field in self.fields])
        self.lengths = np.array(lengths)
        self.telling_lengths = np.bincount(self.value[self.telling], minlength=len(lengths))

    def word(self, form: str) -> np.ndarray:
        """Its positions, in any inflection."""
        found = [self._spelled([form])] if form in self._numbers else []
        if form.isalpha() and len(form) >= _SHORTEST_ROOT:
            for language in self.languages | {DEFAULT}:
                if inflections := self._inflections(form, language):
                    others = self._spelled(inflections)
                    found.append(others if language == DEFAULT else self._in(language, others))
        return distinct(found) if found else np.empty(0, np.int32)

    def phrase(self, forms: Sequence[str]) -> np.ndarray:
        """The positions of all its words, wherever they stand together within one value."""
        found = self._spelled(forms[:1])
        found = found[found + len(forms) <= len(self._terms)]
        for step, form in enumerate(forms[1:], 1):
            if not len(found):
                break
            follows = self._terms[found + step] == self._numbers.get(form, -1)
            found = found[follows & (self.value[found + step] == self.value[found])]
        return (found[:, None] + np.arange(len(forms))).ravel()

    def _spelled(self, forms: Iterable[str]) -> np.ndarray:
        terms = (self._numbers[form] for form in forms if form in self._numbers)
        runs = (self._postings[self._starts[term] : self._starts[term + 1]] for term in terms)
        return np.concatenate([np.empty(0, np.int32), *runs])

    def _in(self, language: str, positions: np.ndarray) -> np.ndarray:
        return positions[self._language[self.video[self.value[positions]]] == language]

    def _inflections(self, form: str, language: str) -> list[str]:
        """Only the words that begin alike are stemmed, and only when they are asked for."""
        wanted = stem(form, language)
        # A stem's last letter may be none of the word's: "cities" and "city" give "citi".
        root = form[: max(len(wanted.partition(" ")[2]) - 1, _SHORTEST_ROOT)]
        first, stop = (bisect_left(self._vocabulary, end) for end in (root, f"{root}\U0010ffff"))
        alike = (each for each in self._vocabulary[first:stop] if each.isalpha())
        stops = _STOP_FORMS[language]
        return [each for each in alike if each not in stops and stem(each, language) == wanted]


def _language(words: Sequence[str]) -> str:
    """Entries are short and many, so it only looks at which stop words they have."""
    present = _ANY_STOP_FORM.intersection(words)
    english = len(present & _STOP_FORMS[DEFAULT])
    if len(present) - english < 2:
        return DEFAULT
    count, best = max((len(present & forms), name) for name, forms in _STOP_FORMS.items())
    return best if count >= english + 2 else DEFAULT


def distinct(arrays: Iterable[np.ndarray]) -> np.ndarray:
    """Their numbers in order, once each. For these, np.unique's hashing is many times slower."""
    numbers = np.sort(np.concatenate(list(arrays)))
    is_new = np.empty(len(numbers), bool)
    is_new[:1], is_new[1:] = True, numbers[1:] != numbers[:-1]
    return numbers[is_new]
