"""The text of an SRT or WebVTT cue, without its tags."""

import html
import html.entities
import re
from collections.abc import Iterator

from vire.media.subtitles.cues import Line, Run, lines_of
from vire.media.subtitles.times import TIME, seconds

_TAG = re.compile(
    rf"<(?P<time>{TIME})>|<!--[^<>]*-->"
    r"|<(?P<closing>/ ?)?(?P<name>[A-Za-z][\w-]*+)(?:\.[^\s<>]*+)?(?P<rest>\s[^<>]*+|/)?>"
)
_KNOWN = frozenset(
    {"b", "br", "c", "div", "em", "font", "i", "lang", "p", "rb", "rp", "rt", "ruby", "s"}
    | {"span", "strong", "sub", "sup", "u", "v"}
)
# ASS overrides and MicroDVD codes, which converters leave behind; other braces are text.
_CODES = re.compile(r"\{(?:\\|[cfpsyCFPSY]:)[^{}\n]*\}")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|(?P<name>\w{2,32}));")


def read_markup(text: str, is_webvtt: bool) -> tuple[Line, ...]:
    if not is_webvtt:
        text = _CODES.sub("", text).replace(r"\N", "\n").replace(r"\h", " ")
    return lines_of(_runs(text, is_webvtt))


def _runs(text: str, is_webvtt: bool) -> Iterator[Run]:
    speaker, time, in_ruby_text, position = None, None, False, 0
    for tag in _tags(text, is_webvtt):
        yield Run("" if in_ruby_text else _unescape(text[position : tag.start()]), speaker, time)
        position = tag.end()
        time = seconds(tag["time"]) if tag["time"] else None
        name = (tag["name"] or "").lower()
        if name == "v":
            speaker = _unescape(tag["rest"] or "").strip() or None
        elif name in ("rt", "rp", "ruby"):
            in_ruby_text = name != "ruby" and not tag["closing"]
        elif name == "br":
            yield Run("\n", speaker)
    yield Run("" if in_ruby_text else _unescape(text[position:]), speaker, time)


def _tags(text: str, is_webvtt: bool) -> Iterator[re.Match[str]]:
    """SRT has no escapes, so `<laughs>` and `a<b and c>d` are text there."""
    tags = list(_TAG.finditer(text))
    closed = {tag["name"].lower() for tag in tags if tag["closing"]}
    for tag in tags:
        name, rest = (tag["name"] or "").lower(), (tag["rest"] or "").strip(" /")
        well_formed = name in ("", "v", "lang") or "=" in rest or (name in _KNOWN and not rest)
        if is_webvtt or well_formed or name in closed:
            yield tag


def _unescape(text: str) -> str:
    """Only whole entities: HTML's own rules would also find one in `this&not that`."""
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    if entity["name"]:
        return html.entities.html5.get(entity["name"] + ";", entity[0])
    return html.unescape(entity[0])
