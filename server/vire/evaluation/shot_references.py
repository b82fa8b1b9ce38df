"""Master shot references: TRECVID's .msb, V3C's table, and MPEG-7."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from vire.analysis.documents import document_text
from vire.errors import VireError
from vire.evaluation.columns import data_rows, number, whole_number
from vire.evaluation.markup import is_xml, parse_xml
from vire.evaluation.mpeg7 import segment_span
from vire.store.master_shots import MasterShots

MOST_BYTES = 64 * 2**20

_EXPECTED = "a shot: its first and last frame, or V3C's startframe, starttime, endframe, endtime"
_KEYFRAME = re.compile(r"_N?RKF(_\d+)?$", re.IGNORECASE)
_COLUMN = re.compile(r"(start|end)[ _-]?(frame|time)", re.IGNORECASE)
_SHORTEST_SECONDS = 0.001


class _Shot(NamedTuple):
    place: str
    name: str
    start: float
    end: float


def read_reference(data: bytes, video: str) -> MasterShots:
    """Shots that the file does not name are `shot<video>_<n>`."""
    text = document_text(data, MOST_BYTES)
    in_frames = not is_xml(text)
    shots = list(_from_columns(text, video) if in_frames else _from_mpeg7(parse_xml(text)))
    if not shots:
        raise VireError("its XML holds no MPEG-7 VideoSegment")
    if (commonest := Counter(shot.name for shot in shots).most_common(1)[0])[1] > 1:
        raise VireError(f"it holds {commonest[0]} twice")
    ends = [_end(shot, following) for shot, following in pairwise(shots)] + [shots[-1].end]
    return MasterShots(in_frames, [s.name for s in shots], [s.start for s in shots], ends)


def _end(shot: _Shot, following: _Shot) -> float:
    """Where two overlap, as when a frame is both the last and the first, the later one wins."""
    if following.start < shot.start or (following.start, following.end) == (shot.start, shot.end):
        raise VireError(f"{following.place} does not come after {shot.place}")
    return min(shot.end, following.start) if following.start > shot.start else shot.end


def _from_columns(text: str, video: str) -> Iterator[_Shot]:
    named = _named_columns(text)

    def fits(cells: list[str]) -> bool:
        return len(cells) in (2, 4) and None not in map(number, cells)

    for n, (line, cells) in enumerate(data_rows(text, fits, _EXPECTED), 1):
        columns = named if named and max(named) < len(cells) else (0, len(cells) // 2)
        first, last = (whole_number(cells[column]) for column in columns)
        if first is None or last is None or first < 0:
            raise VireError(f"line {line} does not give the shot's frames as whole numbers from 0")
        if last < first:
            raise VireError(f"line {line} ends before it starts")
        yield _Shot(f"line {line}", f"shot{video}_{n}", float(first), last + 1.0)


def _named_columns(text: str) -> tuple[int, int] | None:
    """Those of the first and the last frame, if a header says which they are."""
    for line in text[:4000].splitlines():
        names = ["".join(name).lower() for name in _COLUMN.findall(line)]
        if {"startframe", "endframe"} <= set(names):
            return names.index("startframe"), names.index("endframe")
        if {"starttime", "endtime"} <= set(names):
            raise VireError("it gives times but no frames; add startframe and endframe")
    return None


def _from_mpeg7(root: Element) -> Iterator[_Shot]:
    """The segments within a shot are its keyframes and subshots."""
    segments = list(root.iter("videosegment"))
    within = {inner for outer in segments for child in outer for inner in child.iter(outer.tag)}
    for segment in segments:
        name = segment.get("id", "")
        if segment in within or _KEYFRAME.search(name):
            continue
        if len(name.split()) != 1:
            raise VireError("a VideoSegment has no id, or one of several words")
        start, end = segment_span(segment)
        yield _Shot(name, name, start, max(end, start + _SHORTEST_SECONDS))
