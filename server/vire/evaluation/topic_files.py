"""Topics from TRECVID's XML, from a table, or from plain lines."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from vire.analysis.documents import SEPARATORS, Row, document_text, table_rows
from vire.errors import VireError
from vire.evaluation.times import Written
from vire.evaluation.trec_times import trec_seconds

MOST_BYTES = 8 * 2**20

_HEADERS = {
    "id": "id num number no nr topicid topicnum topicnumber qid queryid tnum topic",
    "text": "text textdescription description topictext querytext query caption title topic",
    "images": "images image imageexamples imageexample exampleimages",
    "clips": "clips clip videoexamples videoexample exampleclips",
}
_MOST_ABOVE = 10
_ID = re.compile(r"[\w.-]*\d[\w.-]*|[\d.,]+[eE]\+\d+")
# A spreadsheet may save 101 as 101.0, or as 1.01E+02.
_AS_POWER = re.compile(r"(\d)(?:[.,](\d+))?[eE]\+(\d{1,3})")
_AS_DECIMAL = re.compile(r"(?<=\d)\.0$")
_NUMBERED = re.compile(r"(\d{1,9})[.:)]?\s+(\S.*)")
_CLIP = re.compile(r"(.+\.\w+)(?:\s*[@\s]\s*(\d[\w:.,]*)\s*[-–\s]\s*(\d[\w:.,]*))")


class ExampleClip(NamedTuple):
    file: str
    start: float
    end: float | None
    """None for the whole file."""


@dataclass
class TopicRecord:
    id: str
    text: str
    images: list[str] = field(default_factory=list)
    """File names, perhaps after folders and forward slashes. Of a URL, only the file's name."""
    clips: list[ExampleClip] = field(default_factory=list)


def read_topics(data: bytes) -> list[TopicRecord]:
    text = document_text(data, MOST_BYTES)
    if text.lstrip()[0] == "<" or "<videotopic" in text.lower():
        topics = _TopicParser().read(text)
    elif text.lstrip()[0] == "{" or re.match(r'\s*\[\s*[{"]', text):
        raise VireError("it is JSON; give TRECVID XML, a table, or a topic on each line")
    else:
        tabled = _from_table(text)
        topics = _from_lines(text) if tabled is None else tabled
    if not topics:
        raise VireError("it holds no topics")
    seen = set()
    for topic in topics:
        topic.id = _as_typed(topic.id)
        topic.text = " ".join(normalize("NFC", topic.text).replace("\0", " ").split())
        if topic.id in seen:
            raise VireError(f"there are two topics numbered {topic.id}")
        if not (topic.text or topic.images or topic.clips):
            raise VireError(f"topic {topic.id} has neither text nor examples")
        seen.add(topic.id)
    return topics


def _as_typed(saved: str) -> str:
    if not (power := _AS_POWER.fullmatch(saved)):
        return _AS_DECIMAL.sub("", saved)
    digits, length = power[1] + (power[2] or ""), int(power[3]) + 1
    if len(digits) < length or digits[length:].strip("0"):
        raise VireError(f"the id {saved} may have been rounded; save its column as text")
    return digits[:length]


class _TopicParser(HTMLParser):
    """NIST's collected topics are not well-formed XML, so a forgiving parser reads them."""

    def read(self, text: str) -> list[TopicRecord]:
        self._topics: list[TopicRecord] = []
        self._open = self._describing = False
        self.feed(text)
        self.close()
        if self._open:
            raise VireError(f"it breaks off within topic {self._topics[-1].id}")
        return self._topics

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: (value or "").strip() for name, value in attrs}
        place, self._describing = f"line {self.getpos()[0]}", tag == "textdescription"
        if tag == "videotopic":
            number = _checked_id(given.get("num", ""), place)
            self._topics.append(TopicRecord(re.sub(r"^0+(?=\d+$)", "", number), ""))
            self._open = True
        elif self._open and self._describing:
            self._topics[-1].text += " " + given.get("text", "")
        elif self._open and tag == "imageexample" and given.get("src"):
            self._topics[-1].images.append(_file(given["src"]))
        elif self._open and tag == "videoexample" and given.get("src"):
            clip = _clip(given["src"], given.get("start"), given.get("stop"), place)
            self._topics[-1].clips.append(clip)

    def handle_data(self, data: str) -> None:
        if self._open and self._describing:
            self._topics[-1].text += data

    def handle_endtag(self, tag: str) -> None:
        self._describing = False
        self._open = self._open and tag != "videotopic"


def _checked_id(written: str, place: str) -> str:
    if len(written.split()) != 1:
        raise Written(place, written).problem("is not a topic's id, which is one word or number")
    return written


def _file(source: str) -> str:
    if "://" in source:
        return unquote(source.split("?")[0].rsplit("/", 1)[-1])
    return source.replace("\\", "/")


def _clip(source: str, start: str | None, stop: str | None, place: str) -> ExampleClip:
    first = trec_seconds(Written(place, start)) if start else 0.0
    last = trec_seconds(Written(place, stop)) if stop else None
    if last is not None and last < first:
        raise VireError(f"{place}: the example from {source} stops before it starts")
    return ExampleClip(_file(source), first, last)


def _from_table(text: str) -> list[TopicRecord] | None:
    """None if it is not a table."""
    broken = None
    for separator in (s for s in SEPARATORS if s in text):
        rows: list[Row] = []
        try:
            rows.extend(row for row in table_rows(text, separator) if any(row[1]))
        except VireError as error:
            broken = broken or (error if len(rows) > 1 and len(rows[-1][1]) > 1 else None)
            continue
        rows = [row for row in rows if not row[1][0].startswith("#") or _columns(row[1])]
        for at, (_, cells) in enumerate(rows[:_MOST_ABOVE]):
            if len(cells) > 1 and (columns := _columns(cells)):
                below = enumerate(rows[at + 1 :], 1)
                return [_from_row(n, row, columns, len(cells)) for n, row in below]
        if topics := _without_header(rows, separator):
            return topics
    if broken:
        raise broken
    return None


def _columns(header: list[str]) -> dict[str, int]:
    names = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
    columns: dict[str, int] = {}
    for meaning in ("text", "id", "images", "clips"):
        found = (names.index(name) for name in _HEADERS[meaning].split() if name in names)
        if (at := next((i for i in found if i not in columns.values()), None)) is not None:
            columns[meaning] = at
    return columns if "text" in columns or len(columns) > 1 else {}


def _from_row(count: int, row: Row, columns: dict[str, int], width: int) -> TopicRecord:
    place, cells = f"line {row[0]}", row[1]
    if any(cells[width:]):
        raise VireError(f"{place} has more cells than the header; put its text in quotation marks")
    given = {meaning: cells[at] for meaning, at in columns.items() if at < len(cells)}
    images, clips = (
        [name.strip() for name in re.split(r"[;|\n]", given.get(kind, "")) if name.strip()]
        for kind in ("images", "clips")
    )
    return TopicRecord(
        _checked_id(given.get("id", ""), place) if "id" in columns else str(count),
        given.get("text", ""),
        [_file(image) for image in images],
        [_written_clip(clip, place) for clip in clips],
    )


def _written_clip(written: str, place: str) -> ExampleClip:
    timed = _CLIP.fullmatch(written)
    return _clip(timed[1], timed[2], timed[3], place) if timed else _clip(written, "", "", place)


def _without_header(rows: list[Row], separator: str) -> list[TopicRecord]:
    """An id, then the text."""
    filled = [(line, list(filter(None, cells))) for line, cells in rows]
    fitting = [len(cells) > 1 and bool(_ID.fullmatch(cells[0])) for _, cells in filled]
    below, topics = _below_title(filled, fitting), []
    # A title fills the first cell alone.
    if below and (odd := [line for line, cells in rows[: -len(below)] if any(cells[1:])]):
        raise VireError(f"line {odd[0]} is neither an id and a text, nor the header id, text")
    for line, cells in below:
        if len(cells) > 2 and separator != ",":
            raise VireError(f"line {line} has {len(cells)} cells; add a header: id, text, images")
        topics.append(TopicRecord(cells[0], ", ".join(cells[1:])))
    return topics


def _from_lines(text: str) -> list[TopicRecord]:
    lines = [(n, line.strip()) for n, line in enumerate(text.splitlines(), 1)]
    rows = [(n, [line]) for n, line in lines if line and not line.startswith("#")]
    if rows and _columns(rows[0][1]):
        rows = rows[1:]
    parted = [(n, list(m.groups()) if (m := _NUMBERED.fullmatch(c[0])) else c) for n, c in rows]
    if numbered := _below_title(parted, [len(cells) > 1 for _, cells in parted]):
        return [TopicRecord(cells[0], cells[1]) for _, cells in numbered]
    return [TopicRecord(str(n), cells[0]) for n, (_, cells) in enumerate(rows, 1)]


def _below_title(rows: list[Row], has_id: list[bool]) -> list[Row]:
    """If most rows begin with an id, all must, from the first that does. Otherwise none."""
    if 2 * sum(has_id) <= len(rows):
        return []
    first = has_id.index(True)
    if not all(has_id[first:]):
        line = rows[has_id.index(False, first)][0]
        raise VireError(f"line {line} is not a topic's number and its text, as the others are")
    return rows[first:]
