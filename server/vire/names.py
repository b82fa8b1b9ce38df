"""File names as text."""

import os
from pathlib import Path


def printable(path: Path | str) -> str:
    """A name's undecodable bytes become U+FFFD, which JSON and terminals accept."""
    return os.fsencode(path).decode(errors="replace")
