"""A catalogue's file, CSV or JSON, as records."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from vire.analysis.documents import SEPARATORS, Row, document_text, parse_json, table_rows
from vire.analysis.fields import MOST_FIELDS, field_name
from vire.analysis.formulas import unguarded
from vire.errors import VireError
from vire.indexing.catalogue.columns import NO_KEY, names_videos

MOST_BYTES = 128 << 20
MOST_ROWS = 500_000

_HEADER_WITHIN = 50
_SEPARATOR_LINE = re.compile(r'"?sep=(.)', re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\{|\[\s*(?:[{\["\]]|$))')
_WRAPPERS = ("fields", "catalogue", "metadata")
_DEEPEST = 8


@dataclass(frozen=True)
class Record:
    place: str
    """Such as "line 7"."""
    cells: dict[str, str | None]
    """By field name. None is JSON's null."""
    fault: str | None = None


def read_records(data: bytes, key: str | None) -> list[Record]:
    text = document_text(data, MOST_BYTES)
    found = _json_records(text) if _JSON_START.match(text) else _table_records(text, key)
    records = list(islice(found, MOST_ROWS + 1))
    if len(records) > MOST_ROWS:
        raise VireError(f"it has more than {MOST_ROWS:,} rows; import it in parts")
    return records


def _table_records(text: str, key: str | None) -> Iterator[Record]:
    separator, (header_line, header) = _header(text, key)
    if len(header) - header.count("") > MOST_FIELDS:
        raise VireError(f"line {header_line} has more than {MOST_FIELDS} columns")
    names = [field_name(unguarded(cell) or f"column {n}") for n, cell in enumerate(header, 1)]
    for line, cells in table_rows(text, separator):
        if line <= header_line or not any(cells) or cells == header:
            continue
        fault = None
        if any(cells[len(names) :]):
            fault = f'it has more cells than the header; quote those that hold "{separator}"'
        yield Record(f"line {line}", _named(names, cells), fault)


def _named(names: Sequence[str], cells: Sequence[str]) -> dict[str, str | None]:
    """Columns of one name, such as several for subjects, are joined."""
    named: dict[str, str | None] = {}
    for name, cell in zip(names, cells, strict=False):
        value, earlier = unguarded(cell), named.get(name)
        named[name] = f"{earlier}; {value}" if earlier and value else earlier or value
    return named


def _header(text: str, key: str | None) -> tuple[str, Row]:
    """The separator, and the first row with a heading that names videos; above it is a title."""
    stated = _SEPARATOR_LINE.match(text)
    tops = {separator: _top(text, separator) for separator in (stated[1] if stated else SEPARATORS)}
    found = [
        (separator, row)
        for separator, rows in tops.items()
        for row in rows
        if len(row[1]) - row[1].count("") > 1 and any(names_videos(c, key) for c in row[1] if c)
    ]
    if found:
        return min(found, key=lambda each: (each[1][0], -len(each[1][1])))
    widest = max((cells for rows in tops.values() for _, cells in rows[:5]), key=len, default=[])
    if len(widest) < 2:
        raise VireError("it needs a header, and two columns or more parted by , ; | or tabs")
    problem = f'there is no column "{key}"' if key else NO_KEY
    raise VireError(f"{problem} (the columns are {', '.join(widest)[:300]})")


def _top(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    # The wrong separator may make nonsense of the quotes further down.
    with suppress(VireError):
        filled = (row for row in table_rows(text[: 1 << 20], separator) if any(row[1]))
        rows.extend(islice(filled, _HEADER_WITHIN))
    return rows


def _json_records(text: str) -> Iterator[Record]:
    for place, item in _json_items(text):
        if not isinstance(item, dict):
            yield Record(place, {}, "it is not an object of fields")
            continue
        cells: dict[str, str | None] = {}
        try:
            for name, value in _flattened(item, "", _DEEPEST):
                if cells.setdefault(field_name(name), value) != value:
                    raise VireError(f'"{name}" is given twice, with different values')
            yield Record(place, cells)
        except VireError as error:
            yield Record(place, {}, str(error))


def _json_items(text: str) -> Iterator[tuple[str, object]]:
    if re.match(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\{", text):
        lines = enumerate(re.split(r"\r\n?|\n", text), 1)
        yield from ((f"line {n}", parse_json(line, n)) for n, line in lines if line.strip())
        return
    document = parse_json(text)
    if isinstance(document, dict):
        if all(isinstance(value, dict) for value in document.values()):
            yield from ((f'"{key}"', {"video": key} | fields) for key, fields in document.items())
            return
        lists = [v for v in document.values() if isinstance(v, list) and _holds_objects(v)]
        is_one_row = any(names_videos(n, None) for n in document if n not in ("id", "name"))
        document = lists[0] if len(lists) == 1 and not is_one_row else [document]
    assert isinstance(document, list)
    yield from ((f"item {n}", item) for n, item in enumerate(document, 1))


def _holds_objects(items: list[object]) -> bool:
    return not items or isinstance(items[0], dict)


def _flattened(item: dict[str, object], above: str, depth: int) -> Iterator[tuple[str, str | None]]:
    """{"rights": {"holder": …}} gives "rights.holder"."""
    if not depth:
        raise VireError("it is nested too deeply")
    for name, value in item.items():
        if isinstance(value, dict):
            is_wrapper = not above and name.lower() in _WRAPPERS
            yield from _flattened(value, "" if is_wrapper else f"{above}{name}.", depth - 1)
        elif isinstance(value, list):
            yield above + name, "; ".join(_text(each) for each in value if each is not None)
        else:
            yield above + name, None if value is None else _text(value)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
