"""Parsing a subtitle file, whatever its suffix says."""

import re
from pathlib import Path

from vire.analysis.text import decode
from vire.media.subtitles.ass import parse_ass
from vire.media.subtitles.cues import MOST_BYTES, TOO_LARGE, Parsed, SubtitleError
from vire.media.subtitles.srt import parse_srt
from vire.media.subtitles.ttml import parse_ttml

_LINE_END = re.compile(r"\r\r\n|\r\n?|[\x85\u2028\u2029]")
# Byte order marks turn up in the middle of files that were joined; DOS ends text with ^Z.
_PADDING = re.compile(r"[\x00\x1a\ufeff]")
_TTML = re.compile(r"<(?:\w+:)?tt[\s>]")
_ASS = re.compile(r"^\[(?:script info|events)\]", re.IGNORECASE | re.MULTILINE)


def parse_file(path: Path) -> Parsed:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise SubtitleError(f"it cannot be read: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise SubtitleError(TOO_LARGE)
    return _parse(_LINE_END.sub("\n", _PADDING.sub("", decode(data))))


def _parse(text: str) -> Parsed:
    content = text.strip()
    if not content:
        raise SubtitleError("the file is empty")
    if content.startswith("<") and _TTML.search(content):
        return parse_ttml(content)
    if _ASS.search(content.partition("-->")[0]):
        return parse_ass(text)
    parsed = parse_srt(text)
    if parsed == Parsed() and not content.startswith("WEBVTT"):
        raise SubtitleError("it holds no SRT, WebVTT, ASS, SSA or TTML subtitles")
    return parsed
