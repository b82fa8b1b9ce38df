"""From what a recogniser read in a window to the sentences that were really said there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from vire.analysis.sound.speech import FRAMES_PER_SECOND, Speech, runs

_REPEATS_IN_A_LOOP = 4
_SHORTEST_LOOP = 16
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»」]*$")
_TITLE = re.compile(r"\s(Mr|Mrs|Ms|Dr|Prof|St|[A-Z]|(\w\.)+\w)\.$")
_CLAUSE_END = (",", ";", ":", "，", "、", "،")
_LONG_PAUSE = 2.0
_LONGEST_SENTENCE = 15.0


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """With the space before it, in languages that have spaces."""
    start: float
    end: float
    """Seconds into the window."""
    probability: float


@dataclass(frozen=True, slots=True)
class Reading:
    words: list[Word]
    language: str
    no_speech: float
    """The recogniser's own estimate that nobody speaks in the window."""


def without_loop(tokens: list[int]) -> list[int]:
    """Up to the second round of the first loop, if decoding fell into one."""
    array = np.array(tokens)
    ends = [
        run.start + period
        for period in range(1, len(tokens) // _REPEATS_IN_A_LOOP + 1)
        for run in runs(array[period:] == array[:-period])
        if run.stop - run.start + period >= max(_REPEATS_IN_A_LOOP * period, _SHORTEST_LOOP)
    ]
    return tokens[: min(ends, default=len(tokens))]


def spoken_words(words: Sequence[Word]) -> list[Word]:
    """Punctuation joins its word, and notes such as "[Music]" or "♪ la la ♪" go."""
    text = "".join(word.text for word in words)
    is_note = np.zeros(len(text) + 1, bool)
    for note in re.finditer(r"\[[^\]]*\]?|[(（][^)）]*[)）]?|\*[^*]*\*?|[♪♫][^♪♫]*[♪♫]?|>>", text):
        is_note[note.start() : note.end()] = True
    spoken: list[Word] = []
    offset, opening = 0, ""
    for word in words:
        kept = "".join(
            c for n, c in enumerate(word.text, offset) if not is_note[n] and c != "\ufffd"
        )
        offset += len(word.text)
        if any(character.isalnum() for character in kept):
            spoken.append(_tightened(replace(word, text=opening + kept)))
            opening = ""
        elif kept.startswith(" ") and kept.strip() in tuple("\"'“‘«¿¡$€£#"):
            opening = kept
        elif spoken and kept.strip() and kept != " -":
            spoken[-1] = replace(spoken[-1], text=spoken[-1].text + kept)
    return spoken


def _tightened(word: Word) -> Word:
    """Alignment hands each pause to the word after it."""
    longest = 0.3 + 0.08 * len(word.text.encode())
    return replace(word, start=max(word.start, word.end - longest))


def frames_of(word: Word, window: Speech) -> tuple[int, int]:
    """The first and last frame of a word, both on the side of any joint that has most of it."""
    first = min(int(word.start * FRAMES_PER_SECOND), len(window) - 1)
    last = min(int(word.end * FRAMES_PER_SECOND), len(window) - 1)
    joints = [joint for joint in window.joints().tolist() if first < joint <= last]
    parts = pairwise([first, *joints, last + 1])
    first, stop = max(parts, key=lambda part: window.voice[part[0] : part[1]].sum())
    return first, stop - 1


def split_sentences(words: Sequence[Word], window: Speech) -> Iterator[Sequence[Word]]:
    times = window.times[[frames_of(word, window) for word in words]]
    first = 0
    for n, word in enumerate(words, 1):
        if n == len(words) or _ends_sentence(word, words[n], times[n, 0] - times[n - 1, 1]):
            yield from _shortened(words[first:n], times[first:n])
            first = n


def _ends_sentence(word: Word, following: Word, pause: float) -> bool:
    if pause > _LONG_PAUSE:
        return True
    in_a_number = word.text.endswith(".") and not following.text.startswith(" ")
    return bool(_SENTENCE_END.search(word.text)) and not (in_a_number or _TITLE.search(word.text))


def _shortened(words: Sequence[Word], times: np.ndarray) -> Iterator[Sequence[Word]]:
    """A long sentence is halved at a comma or a pause."""
    if len(words) < 4 or times[-1, 1] - times[0, 0] <= _LONGEST_SENTENCE:
        yield words
        return

    def fitness(cut: int) -> float:
        return times[cut, 0] - times[cut - 1, 1] + words[cut - 1].text.endswith(_CLAUSE_END)

    cut = max(range(len(words) // 4, len(words) - len(words) // 4), key=fitness)
    yield from _shortened(words[:cut], times[:cut])
    yield from _shortened(words[cut:], times[cut:])
