"""Clock times as SRT, WebVTT and ASS files write them, which is seldom to the letter."""

import re

TIME = r"-?\d{1,4}(?::\d{1,3}){1,2}(?:[.,:]\d{1,9})?"
_FIELDS = re.compile(r"(-?)(?:(\d{1,4}):)?(\d{1,4}):(\d{1,3})(?:[.,:](\d{1,9}))?")


def seconds(time: str) -> float:
    """Hours and the fraction are optional. Raises ValueError for anything but a time."""
    if not (fields := _FIELDS.fullmatch(time.strip())):
        raise ValueError(time)
    sign, hours, minutes, whole, fraction = fields.groups(default="0")
    return float(f"{sign}{int(hours) * 3600 + int(minutes) * 60 + int(whole)}.{fraction}")
