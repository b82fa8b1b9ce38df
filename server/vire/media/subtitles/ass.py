"""ASS and SSA.

pysubs2's file reader ignores the `Format:` line, and so misreads any file that leaves out a
column. Its tag parser takes time by the square of the number of tags.
"""

import re

from pysubs2 import SSAEvent

from vire.media.subtitles.cues import Cue, Line, Parsed, Run, lines_of
from vire.media.subtitles.languages import language_code
from vire.media.subtitles.times import seconds

_COLUMNS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_OVERRIDE = re.compile(r"(\{[^{}]*\})")
_DRAWING_SCALE = re.compile(r"\\p\s*(\d)")


def parse_ass(text: str) -> Parsed:
    parsed = Parsed()
    columns, language = _COLUMNS.split(","), None
    for number, line in enumerate(text.split("\n"), 1):
        key, _, value = line.partition(":")
        key = key.strip().lower()
        if key == "language":
            language = language_code(value)
        elif key == "format" and value.strip().lower().endswith("text"):
            columns = [name.strip() for name in value.lower().split(",")]
        elif key == "dialogue":
            try:
                parsed.cues.append(_cue(value, columns, language))
            except (KeyError, ValueError):
                parsed.unreadable.append(f"line {number}")
    return parsed


def read_ass_packet(event: str) -> tuple[Line, ...]:
    """Matroska and FFmpeg's decoders put the reading order first and leave out the times."""
    fields = event.split(",", 8)
    return _lines(fields[-1], fields[3] if len(fields) == 9 else None)


def _cue(event: str, columns: list[str], language: str | None) -> Cue:
    fields = dict(zip(columns, event.split(",", len(columns) - 1), strict=True))
    lines = _lines(fields["text"], fields.get("name") or fields.get("actor"))
    return Cue(seconds(fields["start"]), seconds(fields["end"]), lines, language)


def _lines(text: str, speaker: str | None) -> tuple[Line, ...]:
    # One piece at a time, because a drawing lasts from `{\p1}` to `{\p0}`.
    runs, drawing = [], False
    for number, piece in enumerate(_OVERRIDE.split(text)):
        if number % 2 == 0:
            runs.append(Run(" " if drawing else _plain(piece), speaker))
        elif scales := _DRAWING_SCALE.findall(piece):
            drawing = scales[-1] != "0"
    return lines_of(runs)


def _plain(text: str) -> str:
    # Any brace left is unclosed, and pysubs2 would search the rest of the text from each.
    return "{".join(SSAEvent(text=part).plaintext for part in text.split("{"))
