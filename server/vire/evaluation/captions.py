"""Captions as topics: each is met by the shots of its own video, or of a stretch of it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from vire.analysis.documents import SEPARATORS, parse_json, table_rows
from vire.errors import VireError
from vire.evaluation.shot_names import ShotNames, as_label
from vire.evaluation.times import Written
from vire.evaluation.topic_examples import VideoNames
from vire.evaluation.trec_times import trec_seconds
from vire.store.database import Database
from vire.store.takes import parts_of

_NEEDED = {"video", "text"}
_ROUNDING = 0.002


class Caption(NamedTuple):
    topic: str
    text: str
    video: str
    start: float
    end: float


def read_captions(text: str) -> list[Caption]:
    """A JSON list or a table, with `video`, `text`, and perhaps `id`, `start` and `end`."""
    records = parse_json(text) if text.lstrip().startswith("[") else _table(text)
    if not isinstance(records, list) or not records:
        raise VireError("it holds no captions; each needs a video and a text")
    return [_caption(n, record) for n, record in enumerate(records, 1)]


def _table(text: str) -> list[dict[str, str]]:
    for separator in SEPARATORS:
        rows = (cells for _, cells in table_rows(text, separator) if any(cells))
        header = None
        with suppress(VireError):
            header = next((row for row in rows if {c.lower() for c in row} >= _NEEDED), None)
        if header:
            return [dict(zip(header, row, strict=False)) for row in rows]
    return []


def _caption(number: int, record: object) -> Caption:
    place, pairs = f"caption {number}", record.items() if isinstance(record, dict) else ()
    given = {key.lower(): " ".join(str(value).split()) for key, value in pairs if value is not None}
    if not all(map(given.get, _NEEDED)):
        raise VireError(f"{place} lacks its video or its text")
    start, end = (
        trec_seconds(Written(place, given[name])) if given.get(name) else usual
        for name, usual in (("start", 0.0), ("end", math.inf))
    )
    return Caption(
        as_label(given.get("id") or str(number)), given["text"], given["video"], start, end
    )


def relevant_shots(
    database: Database, captions: Sequence[Caption]
) -> Iterator[tuple[Caption, list[str]]]:
    """There are none if the library lacks its video."""
    videos = VideoNames(database)
    with database.read() as connection:
        names = ShotNames(connection)
        for caption in captions:
            video = videos.video_named(caption.video)
            met = [
                part.id
                for part in (parts_of(connection, video) if video else ())
                if part.end > caption.start + _ROUNDING and part.start < caption.end - _ROUNDING
            ]
            named = names.of(met)
            yield caption, list(dict.fromkeys(named[shot] for shot in met))
