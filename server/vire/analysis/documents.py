"""The tables and JSON in which people keep labels and catalogues."""

import csv
import io
import json
from collections.abc import Iterator

from vire.analysis.text import decode
from vire.errors import VireError

# The comma comes last, as it may be a decimal mark.
SEPARATORS = "\t;|,"
# XLSX and ODS, then XLS.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]
"""The number of the line on which it begins, and its cells."""


def document_text(data: bytes, most_bytes: int) -> str:
    if len(data) > most_bytes:
        raise VireError(f"it is larger than {most_bytes // 2**20} MB, the limit for such a file")
    if data.startswith(_WORKBOOKS):
        raise VireError("it is a workbook or an archive; save it as CSV")
    # DOS ends text with ^Z.
    text = decode(data).strip("\ufeff\x1a")
    if not text.strip():
        raise VireError("it is empty")
    return text


def table_rows(text: str, separator: str) -> Iterator[Row]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from io.StringIO(text, newline=None)
        ended = True

    reader, line = csv.reader(lines(), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            # The reader looks past a row's last line only while it is within quotes.
            if ended:
                raise VireError(f"line {line} opens a quotation mark that is never closed")
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise VireError(f"line {line} cannot be read: {error}") from error


def parse_json(text: str, first_line: int = 1) -> object:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise VireError(f"line {line} is not valid JSON: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise VireError("its JSON is nested too deeply or holds too long a number") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise VireError(f'"{key}" is given twice, with different values')
        fields[key] = value
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)
