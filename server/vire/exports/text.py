"""Users' text, made safe for a line of a file or for a file's name."""

import re

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_STEM = 160


def single_line(text: str) -> str:
    """Runs of spaces stay, as they may be part of a file's name."""
    return " ".join(_UNWRITABLE.sub(" ", line) for line in text.splitlines()).strip()


def file_stem(text: str) -> str:
    """One that Linux, macOS and Windows all accept."""
    encoded = _NOT_IN_NAMES.sub("-", single_line(text)).encode()
    stem = encoded[:_LONGEST_STEM].decode(errors="ignore").strip(". ") or "export"
    return f"_{stem}" if _DEVICES.match(stem) else stem
