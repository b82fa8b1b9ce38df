"""Cues to segments of one voice each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vire.analysis.transcript import Segment
from vire.media.subtitles.cues import Cue, Line

_CHEVRONS = re.compile(r">>+\s*(?=\S)")
_DASH = re.compile(r"[-–—](?![-–—\d])\s*(?=\S)")
_NAME = re.compile(r"([^\W\d_][\w .'’#-]{1,29}?)(?: ?\([^()]{1,30}\))?:(?:\s|$)")
_FINISHED = re.compile(r"[.!?…。！？؟♪)\]][\"'”’»」]?$")


def to_segments(cues: Sequence[Cue]) -> list[Segment]:
    """One segment a cue, or several with the same times where the voice changes within it."""
    voices = _Voices()
    segments = []
    for cue in cues:
        turns: list[list[Line]] = []
        for line in voices.attribute(cue.lines):
            if not turns or line.speaker != turns[-1][0].speaker:
                turns.append([])
            turns[-1].append(line)
        segments += [_segment(cue, lines) for lines in turns]
    return segments


class _Voices:
    """Follows the conventions by which plain text shows who speaks."""

    def __init__(self) -> None:
        self._speaker: str | None = None
        self._turns = 0
        # Broadcast captions mark every change with `>>`. Names and dashes mark only some, so
        # they are trusted to the end of the sentence.
        self._every_change_marked = False
        self._finished = True

    def attribute(self, lines: Sequence[Line]) -> Iterator[Line]:
        if self._finished and not self._every_change_marked:
            self._speaker = None
        dialogue = _is_dialogue(lines)
        for line in lines:
            line = line if line.speaker else self._attributed(line, dialogue)
            self._finished = bool(_FINISHED.search(line.text[-2:]))
            yield line

    def _attributed(self, line: Line, dialogue: bool) -> Line:
        if marker := _CHEVRONS.match(line.text) or (dialogue and _DASH.match(line.text)):
            line = _without_prefix(line, marker.end())
            self._turns += 1
            self._speaker = str(self._turns)
            self._every_change_marked = marker.re is _CHEVRONS
        # The name stays in the text: it may as well be `WARNING:`.
        if (name := _NAME.match(line.text)) and name[1].isupper():
            self._speaker = name[1].strip()
        return replace(line, speaker=self._speaker)


def _is_dialogue(lines: Sequence[Line]) -> bool:
    """A lone dash may only continue a sentence."""
    dashed = [n for n, line in enumerate(lines) if _DASH.match(line.text)]
    return len(dashed) > 1 or any(n and _FINISHED.search(lines[n - 1].text[-2:]) for n in dashed)


def _without_prefix(line: Line, length: int) -> Line:
    marks = {max(0, offset - length): time for offset, time in line.marks}
    return replace(line, text=line.text[length:], marks=tuple(marks.items()))


def _segment(cue: Cue, lines: list[Line]) -> Segment:
    marks: list[tuple[int, float]] = []
    length = 0
    for line in lines:
        for offset, time in line.marks:
            if cue.start <= time <= cue.end and (not marks or time > marks[-1][1]):
                marks.append((length + offset, time))
        length += len(line.text) + 1
    # The words before the first timestamp are said as the cue appears.
    if marks and marks[0][0] > 0 and marks[0][1] > cue.start:
        marks.insert(0, (0, cue.start))
    text = " ".join(line.text for line in lines)
    return Segment(cue.start, cue.end, text, cue.language, lines[0].speaker, marks=tuple(marks))
