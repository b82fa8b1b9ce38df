"""Lines of text over time: which readings count, and which are the same line again."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from vire.analysis.screen_text.boxes import Box

_LEAST_CONFIDENCE = 0.8
_LEAST_CONFIDENCE_IF_SHORT = 0.93
_SHORT = 3
_LONG = 12
_SURE = 0.99
_SURE_OF_DIGITS = 0.9

LONGEST_GAP = 4.5
"""Seconds for which a line may be hidden or unreadable, and come back in the same place."""
_LONGEST_GAP_IF_MOVED = 2.0
_LONGEST_GAP_IF_GROWN = 0.6


@dataclass(slots=True)
class Line:
    text: str
    confidence: float
    start: float
    end: float
    first_box: Box
    last_box: Box

    def box_at(self, time: float) -> Box:
        """Where it is at `time`, had it moved evenly."""
        share = (time - self.start) / (self.end - self.start)
        sides = zip(self.first_box, self.last_box, strict=True)
        return Box(*(round(first + share * (last - first)) for first, last in sides))


def is_text(text: str, confidence: float) -> bool:
    """Windows, wheels and leaves read as a character or two, seldom with confidence."""
    length = len(_letters(text))
    least = _LEAST_CONFIDENCE_IF_SHORT if length <= _SHORT else _LEAST_CONFIDENCE
    return length >= 2 and confidence >= least


def is_long(text: str) -> bool:
    """Too long to be anything but print, however badly it was read."""
    return len(_letters(text)) >= _LONG


def absorb(line: Line, reading: Line) -> bool:
    """Extend `line` by a later `reading`, if that is the same line, and keep the better text."""
    old, new = _letters(line.text), _letters(reading.text)
    gap = reading.start - line.end
    was, now = line.last_box, reading.box_at(max(line.end, reading.start))
    in_place = (was & now).area > 0
    is_near = (
        0 <= gap <= _LONGEST_GAP_IF_MOVED and (was.grown(2 * was.width, 5 * was.height) & now).area
    )
    if in_place and gap <= _LONGEST_GAP_IF_GROWN and old != new and (old in new or new in old):
        is_better = len(new) > len(old) and is_text(reading.text, reading.confidence)
    elif (in_place or is_near) and _agree(line, reading):
        is_better = reading.confidence > line.confidence
    else:
        return False
    if is_better:
        line.text, line.confidence = reading.text, reading.confidence
    if reading.start <= line.start:
        line.start, line.first_box = reading.start, reading.first_box
    line.end, line.last_box = reading.end, reading.last_box
    return True


def _agree(one: Line, other: Line) -> bool:
    """Two sure readings that differ are two texts, such as a score before and after a goal."""
    confidence = min(one.confidence, other.confidence)
    if confidence >= _SURE_OF_DIGITS and _digits(one.text) != _digits(other.text):
        return False
    least = 100 if confidence >= _SURE else 80
    return fuzz.ratio(_letters(one.text), _letters(other.text)) >= least


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
