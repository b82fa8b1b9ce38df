"""What every subtitle format is parsed into."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from vire.errors import VireError

MOST_BYTES = 32 * 2**20
TOO_LARGE = f"it is larger than the limit of {MOST_BYTES // 2**20} MB"

# Control codes, lone surrogates, soft hyphens, direction marks, joiners and byte order marks.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff]"
)


class SubtitleError(VireError):
    """A subtitle file or stream that cannot be read, with the cause."""


@dataclass(frozen=True, slots=True)
class Run:
    """A stretch of a cue's text between two tags. It may hold line breaks."""

    text: str
    speaker: str | None = None
    time: float | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """What one voice says on one line of a cue."""

    text: str
    speaker: str | None = None
    marks: tuple[tuple[int, float], ...] = ()


@dataclass(frozen=True, slots=True)
class Cue:
    start: float
    end: float
    lines: tuple[Line, ...]
    language: str | None = None


@dataclass(slots=True)
class Parsed:
    cues: list[Cue] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    """Where each cue is that had to be left out."""


def tidy(text: str) -> str:
    """On one line, with single spaces, and safe to store."""
    return " ".join(_INVISIBLE.sub("", text).split())


def lines_of(runs: Iterable[Run]) -> tuple[Line, ...]:
    return tuple(map(_joined, _split(runs)))


def _split(runs: Iterable[Run]) -> Iterator[list[Run]]:
    """The runs of each line; a change of voice starts a line too."""
    line: list[Run] = []
    time: float | None = None
    speaker: str | None = None
    for run in runs:
        time = time if run.time is None else run.time
        for number, text in enumerate(_INVISIBLE.sub("", run.text).split("\n")):
            other_voice = speaker and run.speaker not in (None, speaker) and text.strip()
            if line and (number or other_voice):
                yield line
                line, speaker = [], None
            # A time belongs to the next word, however many tags and breaks come first.
            if text.strip():
                line.append(Run(text, run.speaker, time))
                time, speaker = None, speaker or run.speaker
            elif text and line:
                line.append(Run(" "))
    if line:
        yield line


def _joined(runs: list[Run]) -> Line:
    pieces, marks = [], []
    length, spaced = 0, False
    for run in runs:
        if text := " ".join(run.text.split()):
            gap = " " if length and (spaced or run.text[0].isspace()) else ""
            if run.time is not None:
                marks.append((length + len(gap), run.time))
            pieces.append(gap + text)
            length += len(gap + text)
        spaced = run.text[-1].isspace()
    speaker = next((run.speaker for run in runs if run.speaker), "")
    return Line("".join(pieces), tidy(speaker) or None, tuple(marks))
