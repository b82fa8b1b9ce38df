"""Lines of text over time: which readings count, and which are the same line again."""

from dataclasses import dataclass

from rapidfuzz import fuzz

from vire.analysis.screen_text.boxes import Box

_LEAST_CONFIDENCE = 0.8
_LEAST_CONFIDENCE_IF_SHORT = 0.93
_SHORT = 3
SURE = 0.97


@dataclass(slots=True)
class Line:
    text: str
    confidence: float
    box: Box
    """Where it was read."""
    start: float
    end: float


def is_text(text: str, confidence: float) -> bool:
    """Windows, wheels and leaves read as a character or two, seldom with confidence."""
    length = len(_letters(text))
    least = _LEAST_CONFIDENCE_IF_SHORT if length <= _SHORT else _LEAST_CONFIDENCE
    return length >= 2 and confidence >= least


def absorb(line: Line, reading: Line) -> bool:
    """Extend `line` by a later `reading`, if that is the same line, and keep the better text."""
    old, new = _letters(line.text), _letters(reading.text)
    if old == new or _is_misreading(line, reading):
        is_better = reading.confidence > line.confidence
    elif (line.box & reading.box).area and (old in new or new in old):
        is_better = len(new) > len(old)
    else:
        return False
    if is_better:
        line.text, line.confidence = reading.text, reading.confidence
    line.start, line.end = min(line.start, reading.start), max(line.end, reading.end)
    return True


def _is_misreading(one: Line, other: Line) -> bool:
    """Two sure readings that differ are two texts, such as a score before and after a goal."""
    is_doubtful = min(one.confidence, other.confidence) < SURE
    return is_doubtful and fuzz.ratio(_letters(one.text), _letters(other.text)) >= 80


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
