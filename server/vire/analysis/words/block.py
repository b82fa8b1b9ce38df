"""The stored term index of one video and source: its text, and every word with its time."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

import numpy as np

from vire.analysis.transcript import Segment
from vire.analysis.words.languages import guess_language, is_stop_word, stem
from vire.analysis.words.tokens import find_words, fold, key, lower

VERSION = "3"

TERM = np.dtype([("form", "<i8"), ("stem", "<i8"), ("stop", "?")])
TOKEN = np.dtype(
    [
        ("term", "<u4"),
        ("time", "<f4"),
        # The stretch of time for which the word counts too.
        ("since", "<f4"),
        ("until", "<f4"),
        # Where it stands in the stored text.
        ("segment", "<u4"),
        ("offset", "<u4"),
        ("length", "<u2"),
        # False where a phrase cannot run on from the token before.
        ("follows", "?"),
    ]
)
# A segment. `first` and `stop` count bytes of the text.
LINE = np.dtype(
    [("start", "<f8"), ("end", "<f8"), ("first", "<u4"), ("stop", "<u4"), ("track", "<u8")]
)

_LONGEST_PAUSE_IN_TURN = 2.0
_LONGEST_PAUSE_IN_PHRASE = 10.0
# A speaker's subject is taken to last this long on either side of a word.
_REACH = 30.0


@dataclass(frozen=True)
class Block:
    languages: list[str]
    spellings: str
    """The terms' forms, a line each."""
    terms: np.ndarray
    tokens: np.ndarray
    tracks: list[str]
    lines: np.ndarray
    text: bytes


def in_reading_order(segments: Sequence[Segment]) -> list[Segment]:
    """Track after track, as they first appear, and each in time."""
    places = {track: n for n, track in enumerate(dict.fromkeys(s.track for s in segments))}
    return sorted(segments, key=lambda segment: (places[segment.track], segment.start))


def pack(segments: Sequence[Segment], on_screen: bool) -> bytes:
    """`segments` are in reading order."""
    numbers: dict[tuple[str, str], int] = {}
    guesses = _guess_languages(segments)
    reaches = [(s.start, s.end) for s in segments] if on_screen else list(_turns(segments))
    tokens, follows = [], False
    for number, (segment, (since, until)) in enumerate(zip(segments, reaches, strict=True)):
        language = segment.language or guesses[segment.track]
        # A segment without words, such as a note of music, passes on what went before it.
        follows = follows and not on_screen and _runs_on(segments[number - 1], segment)
        words = list(find_words(segment.text))
        times = _word_times(segment, [word.start() for word in words], on_screen)
        for word, time in zip(words, times, strict=True):
            term = numbers.setdefault((lower(word[0]), language), len(numbers))
            reach = (since, until) if on_screen else _within_reach(time, since, until)
            place = (number, word.start(), min(len(word[0]), 0xFFFF))
            tokens.append((term, time, *reach, *place, follows))
            follows = True
    return _serialise(list(numbers), np.array(tokens, TOKEN), segments)


def unpack(data: bytes | memoryview) -> Block:
    """Its tables are views of `data`."""
    at = next(re.finditer(b"\n", data)).end()
    languages, spellings, tracks, counts = json.loads(str(data[:at], "utf-8"))
    tables = []
    for dtype, count in zip((TERM, TOKEN, LINE), counts, strict=True):
        tables.append(np.frombuffer(data, dtype, count, at))
        at += count * dtype.itemsize
    terms, tokens, lines = tables
    return Block(languages, spellings, terms, tokens, tracks, lines, bytes(data[at:]))


def _serialise(
    words: Sequence[tuple[str, str]], tokens: np.ndarray, segments: Sequence[Segment]
) -> bytes:
    """A line of JSON, the terms, the tokens, the lines, their text."""
    terms = [
        (key(fold(word)), key(stem(word, language)), is_stop_word(word, language))
        for word, language in words
    ]
    spellings = "\n".join(fold(word) for word, _ in words)
    tracks = {track: n for n, track in enumerate(dict.fromkeys(s.track for s in segments))}
    texts, lines = [segment.text.encode() for segment in segments], np.zeros(len(segments), LINE)
    edges = pairwise(accumulate(map(len, texts), initial=0))
    lines[:] = [(s.start, s.end, *e, tracks[s.track]) for s, e in zip(segments, edges, strict=True)]
    tables = (np.array(terms, TERM), tokens, lines)
    languages = sorted({language for _, language in words})
    header = json.dumps([languages, spellings, list(tracks), list(map(len, tables))])
    return b"".join([header.encode(), b"\n", *(table.tobytes() for table in tables), *texts])


def _guess_languages(segments: Sequence[Segment]) -> dict[str, str]:
    return {
        track: guess_language(lower(word[0]) for s in own for word in find_words(s.text))
        for track, own in groupby(segments, key=lambda segment: segment.track)
    }


def _word_times(segment: Segment, offsets: Sequence[int], on_screen: bool) -> list[float]:
    """Where word times are not known, the text is taken to be spoken at an even pace."""
    if on_screen:
        return [segment.start] * len(offsets)
    marks = {0: segment.start, **dict(segment.marks), len(segment.text): segment.end}
    return np.interp(offsets, list(marks), list(marks.values())).tolist()


def _within_reach(time: float, since: float, until: float) -> tuple[float, float]:
    return max(since, time - _REACH), min(until, time + _REACH)


def _runs_on(before: Segment, after: Segment) -> bool:
    return before.track == after.track and after.start - before.end <= _LONGEST_PAUSE_IN_PHRASE


def _turns(segments: Sequence[Segment]) -> Iterator[tuple[float, float]]:
    """For each segment, the start and end of the speaker's turn that it is part of."""
    first = 0
    for after in range(1, len(segments) + 1):
        if after == len(segments) or not _same_turn(segments[after - 1], segments[after]):
            turn = segments[first:after]
            yield from [(turn[0].start, max(segment.end for segment in turn))] * len(turn)
            first = after


def _same_turn(before: Segment, after: Segment) -> bool:
    same_voice = (before.track, before.speaker) == (after.track, after.speaker)
    return same_voice and after.start - before.end <= _LONGEST_PAUSE_IN_TURN
