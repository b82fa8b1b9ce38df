"""Opening the small text files in which people keep labels and parameters."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vire.analysis.documents import document_text
from vire.errors import VireError

_MOST_BYTES = 8 * 2**20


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
        return document_text(file.read(_MOST_BYTES + 1), _MOST_BYTES)
