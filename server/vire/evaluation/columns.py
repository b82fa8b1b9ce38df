"""Files of bare columns, as trec_eval reads them and as spreadsheets save them again."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from vire.analysis.documents import SEPARATORS, Row, table_rows
from vire.errors import VireError

MOST_BYTES = 512 * 2**20

_MOST_ABOVE = 20
_GROUPED = re.compile(r"[+-]?\d{1,3}([.,'’\s])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+")

Fits = Callable[[list[str]], bool]


def file_bytes(path: Path, most_bytes: int = MOST_BYTES) -> bytes:
    """One more than `most_bytes` of a file that is too large, which its reader then refuses."""
    with path.open("rb") as file:
        return file.read(most_bytes + 1)


def data_rows(text: str, fits: Fits, expected: str) -> Iterator[Row]:
    """From the first row that `fits`, all of its width. A title or header above is passed over."""
    if "\0" in text:
        raise VireError("it holds a NUL character, so it is damaged or not text")
    separator, (first_line, first) = _first_row(text, fits, expected)
    width = len(first)
    for line, cells in _rows(text, separator):
        if cells[0][0] == "#":
            if line < first_line and len(cells) == width and _is_ambiguous(cells, fits):
                raise VireError(
                    f"line {line} begins with # but reads like the lines below it; remove the #, "
                    "or put a space after it to make it a comment"
                )
        elif line >= first_line and len(cells) == width:
            yield line, cells
        elif line >= first_line:
            raise VireError(
                f"line {line} has {len(cells)} columns, but line {first_line} has {width}"
            )
        elif cells[0] == first[0] or (cells[0].isdigit() and len(cells) > 1):
            raise VireError(f"line {line} is not {expected}")


def _is_ambiguous(cells: list[str], fits: Fits) -> bool:
    """Its # may as well be part of a topic's id."""
    return bool(cells[0][1:2].strip()) and fits(cells)


def number(cell: str) -> float | None:
    """None unless it is finite. A comma is a decimal mark."""
    try:
        value = float(cell)
    except ValueError:
        bare = cell.lstrip("'").replace("\N{MINUS SIGN}", "-")
        if grouped := _GROUPED.fullmatch(bare):
            bare = bare.replace(grouped[1], "")
        bare = bare.replace(",", ".")
        return None if bare == cell else number(bare)
    return value if math.isfinite(value) else None


def whole_number(cell: str) -> int | None:
    value = number(cell)
    # Python would read 1_2 as 12.
    if value is None or "_" in cell or abs(value) > 2**53:
        return None
    return int(value) if value.is_integer() else None


def _first_row(text: str, fits: Fits, expected: str) -> tuple[str | None, Row]:
    head = text[: 2**16]
    # Spaces come last, as they may follow another separator.
    for separator in (*(s for s in SEPARATORS if s in head and s != "\t"), None, "\t"):
        try:
            rows = (row for row in _rows(head, separator) if row[1][0][0] != "#")
            for row in islice(rows, _MOST_ABOVE):
                if fits(row[1]):
                    return separator, row
        except VireError:
            continue
    raise VireError(f"none of its first lines is {expected}")


def _rows(text: str, separator: str | None) -> Iterator[Row]:
    """Without empty rows and empty cells."""
    if separator:
        rows = ((line, list(filter(None, cells))) for line, cells in table_rows(text, separator))
    else:
        rows = ((n, line.split()) for n, line in enumerate(text.replace('"', "").splitlines(), 1))
    return (row for row in rows if row[1])
