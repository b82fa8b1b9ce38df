"""The names and values of catalogue fields."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from vire.analysis.dates import read_date
from vire.errors import VireError

EXTERNAL_ID = "external_id"
RECORDED = "recorded"
OUR_ID, PATH, SOURCE = RESERVED = ("vire_id", "path", "recorded_source")
"""The columns that an exported catalogue has besides fields."""

LONGEST_NAME = 200
LONGEST_VALUE = 100_000
MOST_FIELDS = 500

Changes = dict[str, str]
"""By field name; "" removes the field."""

# PostgreSQL holds neither.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def caseless(text: str) -> str:
    """For comparing, whatever the case and the Unicode normal form."""
    if text.isascii() and "\0" not in text:
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", storable(text)).casefold())


def storable(text: str) -> str:
    return _NOT_TEXT.sub("\ufffd", text)


@lru_cache(maxsize=4096)
def field_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(storable(text).lower().split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise VireError(f"a field's name must have 1 to {LONGEST_NAME} characters: {text[:40]!r}")
    return name


def field_value(name: str, text: str) -> str:
    if len(text) > LONGEST_VALUE:
        raise VireError(f'"{name}" is longer than {LONGEST_VALUE:,} characters')
    return storable(text.replace("\0", "")).replace("\r\n", "\n").replace("\r", "\n").strip()


def checked_changes(fields: Mapping[str, str | None]) -> Changes:
    """What a user typed for one video."""
    changes: Changes = {}
    for written, text in fields.items():
        name = field_name(written)
        if name in RESERVED:
            raise VireError(f'"{name}" cannot be set; give the field another name')
        value = field_value(name, text or "")
        if name == RECORDED and value:
            value = _date(value)
        if changes.setdefault(name, value) != value:
            raise VireError(f'"{name}" is given twice, with different values')
    return changes


def _date(text: str) -> str:
    if written := read_date(text):
        return written
    raise VireError(f"{text[:40]!r} is not a date; write 1940, 1971-08 or 2019-05-31")
