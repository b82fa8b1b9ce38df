"""Dates as people and cameras write them, kept as exact as they are known."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, time
from typing import Literal

from vire.analysis.words.tokens import fold
from vire.errors import VireError

Order = Literal["dmy", "mdy"]

_MONTH_NAMES = """
    january januar janvier enero gennaio januari janeiro jänner
    february februar février febrero febbraio februari fevereiro
    march märz mrz mars marzo maart mrt março
    april avril abril aprile
    may mai mayo maggio mei maio maj
    june juni juin junio giugno junho
    july juli juillet julio luglio julho
    august août agosto augustus augusti
    september septembre septiembre settembre setembro
    october oktober octobre octubre ottobre outubro
    november novembre noviembre novembro
    december dezember décembre diciembre dicembre dezembro
"""
_MONTHS = [fold(line).split() for line in _MONTH_NAMES.strip().splitlines()]
_TIME = re.compile(
    r"(?:t|,? |,? at )(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?"
    r"(z|utc|gmt|[-+](?:[01]\d|2[0-3])(?::?[0-5]\d)?)?$"
)
_ROUGHLY = re.compile(r"^\[?(?:(?:circa|about|ca?\.?|~) ?(?=\d))?|\??\]?$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.:年] ?(\d\d?)(?:[-/.:月] ?(\d\d?)[.日]?|月)?|年)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_YEARS = re.compile(r"(\d{4}) ?[-–/] ?(\d{4})|(\d{3})0'?s")
_NAMED = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th|er)?[-. /]*(?:of |de )?)?([a-z]{3,})[-., /]*"
    r"(?:(\d\d?)(?:st|nd|rd|th)?[-, /]+)?(?:de )?(\d{4})"
)


def read_date(text: str, order: Order | None = None) -> str | None:
    """ISO 8601: a year, a month, a day, a moment, or years from/to. None if it is no date."""
    day, clock = _split(text)
    try:
        if years := _YEARS.fullmatch(day):
            first, last = (f"{years[3]}0", f"{years[3]}9") if years[3] else years.group(1, 2)
            return f"{first}/{last}" if "1000" <= first <= last else None
        numbers = _numbers(day, order or column_order([(repr(text), text)]))
        # Catalogues write 1940-00-00 for a month and day that nobody knows.
        while numbers and not numbers[-1]:
            numbers.pop()
        if not numbers or numbers[0] < 1000:
            return None
        written = date(*[*numbers, 1, 1][:3]).isoformat()[: 1 + 3 * len(numbers)]
        return written + (_clock(clock) if clock and len(numbers) == 3 else "")
    except ValueError:
        return None


def column_order(cells: Iterable[tuple[str, str]]) -> Order:
    """Whether day or month comes first in all of these (place, text); it never guesses."""
    proofs: dict[Order, str] = {}
    doubtful = None
    for place, text in cells:
        if found := _YEAR_LAST.fullmatch(_split(text)[0]):
            first, second = int(found[1]), int(found[3])
            if (first > 12) != (second > 12):
                proofs.setdefault("dmy" if first > 12 else "mdy", f"{place} has {found[0]}")
            # Nobody who writes dots puts the month first.
            elif first != second and first <= 12 and found[2] != ".":
                doubtful = doubtful or f"{place}: {found[0]}"
    if len(proofs) > 1:
        raise VireError(f"the dates mix two orders: {proofs['dmy']}, and {proofs['mdy']}")
    if doubtful and not proofs:
        raise VireError(f"{doubtful} may have the day or the month first; write it year-month-day")
    return next(iter(proofs), "dmy")


def days_of(written: str) -> tuple[date, date]:
    """The first and last day that a result of `read_date` may mean."""
    if "/" in written:
        return date(int(written[:4]), 1, 1), date(int(written[5:]), 12, 31)
    year, month, day = int(written[:4]), int(written[5:7] or 0), int(written[8:10] or 0)
    last_day = day or calendar.monthrange(year, month or 12)[1]
    return date(year, month or 1, day or 1), date(year, month or 12, last_day)


def _split(text: str) -> tuple[str, re.Match[str] | None]:
    plain = " ".join(text[:100].lower().split())
    plain = _WEEKDAY.sub("", _ROUGHLY.sub("", plain if plain.isascii() else fold(plain)))
    clock = _TIME.search(plain)
    return plain[: clock.start()] if clock else plain, clock


def _numbers(day: str, order: Order) -> list[int]:
    """Year, month and day, as far as they are given."""
    if found := _YEAR_FIRST.fullmatch(day) or _COMPACT.fullmatch(day):
        return [int(number) for number in found.groups() if number]
    if found := _YEAR_LAST.fullmatch(day):
        return [int(n) for n in found.group(*((4, 3, 1) if order == "dmy" else (4, 1, 3)))]
    if found := _MONTH_YEAR.fullmatch(day):
        return [int(found[2]), int(found[1])]
    if (found := _NAMED.fullmatch(day)) and not (found[1] and found[3]):
        months = [n for n, own in enumerate(_MONTHS, 1) if any(m.startswith(found[2]) for m in own)]
        if len(months) == 1:
            return [int(found[4]), months[0], int(found[1] or found[3] or 0)]
    return []


def _clock(found: re.Match[str]) -> str:
    hour, minute, second, half, zone = found.groups("")
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    digits = zone.replace(":", "")
    offset = f"{digits[:3]}:{digits[3:] or '00'}" if zone[:1] in ("+", "-") else zone and "Z"
    return f"T{time(hours, int(minute), int(second or 0))}{offset}"
