"""Times as people and spreadsheets write them: 75.5, 75,5, 1:15.5, 0:01:15,500, 1.075,5."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from vire.errors import VireError

_CLOCK = re.compile(r"(?:(\d{1,3}):(?=[0-5]?\d:))?(\d{1,4}):([0-5]?\d(?:[.,]\d+)?)")
_TIMECODE = re.compile(r"\d+:\d\d:\d\d[:;]\d+")
_NUMBER = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d{1,2})?")
# The first mark groups thousands. With one group only and no fraction, it may be a decimal mark.
_GROUPED = re.compile(r"[1-9]\d?([.,'’ ])\d{3}(?:(?!\1)([.,])\d+)?")
_DECORATION = re.compile(r"^['+]|\s*(?:s|secs?|seconds?)$")


class Written(NamedTuple):
    place: str
    """Where it is in its file, such as "line 3"."""
    text: str

    def problem(self, cause: str) -> VireError:
        return VireError(f'{self.place}: "{self.text[:40]}" {cause}')


def is_time(text: str) -> bool:
    return any(form.fullmatch(_bare(text)) for form in (_CLOCK, _TIMECODE, _NUMBER, _GROUPED))


def to_seconds(times: Sequence[Written]) -> list[float]:
    """They are read together, because 1,250 is settled by the decimal mark of the others."""
    marks = {_decimal_mark(_bare(time.text)) for time in times}
    return [_seconds(time, marks) for time in times]


def _bare(text: str) -> str:
    return _DECORATION.sub("", " ".join(unicodedata.normalize("NFKC", text).lower().split()))


def _decimal_mark(text: str) -> str | None:
    """None if the time does not show it beyond doubt."""
    if grouped := _GROUPED.fullmatch(text):
        return grouped[2]
    return next((mark for mark in ".," if mark in text), None)


def _seconds(time: Written, marks: set[str | None]) -> float:
    text = _bare(time.text)
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds = clock.groups(default="0")
        return round(3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", ".")), 9)
    if (grouped := _GROUPED.fullmatch(text)) and _groups_thousands(time, grouped, marks):
        text = text.replace(grouped[1], "")
    if _TIMECODE.fullmatch(text):
        raise time.problem("is a timecode, which counts frames; write seconds or H:MM:SS.mmm")
    if not _NUMBER.fullmatch(text):
        raise time.problem("is not a time; write seconds (75.5) or a clock time (1:15.5)")
    return float(text.replace(",", "."))


def _groups_thousands(time: Written, grouped: re.Match[str], marks: set[str | None]) -> bool:
    mark = grouped[1]
    if grouped[2] or mark not in ".,":
        return True
    if mark == "," and ("," in marks) == ("." in marks):
        decimal, whole = grouped[0].replace(",", "."), grouped[0].replace(",", "")
        raise time.problem(f"may be {decimal} or {whole} seconds; write it in one of these ways")
    return mark not in marks and bool(marks - {None})
