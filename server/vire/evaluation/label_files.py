"""Opening the small text files in which people keep labels and parameters."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vire.analysis.text import decode
from vire.errors import VireError

_MOST_BYTES = 8 * 2**20
# XLSX and ODS, then XLS.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Errors raised inside say which file they are about."""
    try:
        yield
    except OSError as error:
        raise VireError(f"{path}: {error.strerror}") from error
    except VireError as error:
        raise VireError(f"{path}: {error}") from error


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise VireError(f"it is larger than {_MOST_BYTES // 2**20} MB, the limit for a text file")
    if data.startswith(_WORKBOOKS):
        raise VireError("it is a workbook or an archive; save it as CSV")
    # DOS ends text with ^Z.
    text = decode(data).strip("\ufeff\x1a")
    if not text.strip():
        raise VireError("it is empty")
    return text


def parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise VireError(f"line {error.lineno} is not valid JSON: {error.msg}") from error
    except (RecursionError, ValueError) as error:
        raise VireError("its JSON is nested too deeply or holds too long a number") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise VireError(f'"{key}" is given twice, with different values')
        fields[key] = value
    return fields
