"""Reading what is known about each video from outside its picture and sound."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Text, cast, exists, func, select, text

from vire.analysis.fields import EXTERNAL_ID, RECORDED, caseless
from vire.errors import VireError
from vire.store.conditions import ANY_OF_IDS, among
from vire.store.tables.catalogue import catalogue
from vire.store.tables.index import locations, videos

MOST_VALUES = 50
_LONGEST_LISTED_VALUE = 300
_MOST_NAMED = 40
# File times outside these days are the zeros of some file system.
_PLAUSIBLE = (date(1970, 1, 3), date(2100, 1, 1))


@dataclass(frozen=True)
class Recorded:
    date: str
    """ISO 8601, as exact as it is known."""
    source: Literal["catalogue", "tags", "file"]


@dataclass(frozen=True)
class Entry:
    external_id: str | None = None
    fields: dict[str, str] = field(default_factory=dict)
    recorded: Recorded | None = None


@dataclass(frozen=True)
class FieldInUse:
    name: str
    videos: int
    values: list[str]
    """The commonest first."""


def _nanoseconds(day: date, clock: time) -> int:
    plausible = min(max(day, _PLAUSIBLE[0]), _PLAUSIBLE[1])
    return int(datetime.combine(plausible, clock).timestamp()) * 10**9


_DESCRIBED = videos.outerjoin(catalogue)
_HELD = catalogue.c.video_id.is_not(None)
_EARLIEST, _LATEST = (_nanoseconds(day, time(12)) for day in _PLAUSIBLE)
_REAL_TIME = locations.c.modified.between(_EARLIEST, _LATEST)
# Copying can only make a file's time later.
_FILE_TIME = (
    select(func.min(locations.c.modified))
    .where(locations.c.video_id == videos.c.id, _REAL_TIME)
    .correlate(videos)
    .scalar_subquery()
)
_IS_DATED_BY_USER = catalogue.c.given[RECORDED].astext != ""
ENTRIES = (
    select(catalogue.c.fields, _IS_DATED_BY_USER, _FILE_TIME, videos.c.id)
    .select_from(_DESCRIBED)
    .where(videos.c.id == ANY_OF_IDS)
)
"""Of some videos: what `entry_from` takes, and the id."""

_FIELDS_IN_USE = text("""
    WITH counted AS (
        SELECT key, min(value) AS value, count(*) AS videos
        FROM catalogue JOIN videos ON videos.id = video_id, jsonb_each_text(fields)
        WHERE kind IS NOT NULL AND key <> :recorded
            AND (CAST(:within AS bigint[]) IS NULL OR video_id = ANY(CAST(:within AS bigint[])))
        GROUP BY key, CASE WHEN length(value) <= :longest THEN folded ->> key END
    )
    SELECT key, sum(videos)::bigint,
        (array_agg(value ORDER BY videos DESC, value)
            FILTER (WHERE length(value) <= :longest))[1 : :most]
    FROM counted GROUP BY key ORDER BY 2 DESC, key
""")


def entries_of(connection: Connection, video_ids: Sequence[int]) -> dict[int, Entry]:
    rows = connection.execute(ENTRIES, {"ids": list(video_ids)}).all()
    return {video: entry_from(*own) for *own, video in rows}


def entry_from(fields: dict[str, str] | None, dated_by_user: bool, modified: int | None) -> Entry:
    fields = fields or {}
    written = fields.pop(RECORDED, None)
    recorded = _recorded(written, dated_by_user, modified)
    return Entry(fields.pop(EXTERNAL_ID, None), dict(sorted(fields.items())), recorded)


def _recorded(written: str | None, by_user: bool, modified: int | None) -> Recorded | None:
    if written:
        return Recorded(written, "catalogue" if by_user else "tags")
    if modified:
        return Recorded(datetime.fromtimestamp(modified // 10**9).astimezone().isoformat(), "file")
    return None


def recording_dates(connection: Connection) -> dict[int, str]:
    """Of all videos that have one."""
    wanted = select(videos.c.id, catalogue.c.fields[RECORDED].astext, _FILE_TIME)
    rows = connection.execute(wanted.select_from(_DESCRIBED))
    found = ((video, _recorded(written, False, modified)) for video, written, modified in rows)
    return {video: recorded.date for video, recorded in found if recorded}


def fields_as_json(connection: Connection, video_ids: Sequence[int]) -> dict[int, str]:
    """Unparsed, so that loading costs next to nothing."""
    wanted = select(catalogue.c.video_id, cast(catalogue.c.fields, Text))
    return dict(connection.execute(wanted.where(among(catalogue.c.video_id, video_ids))).all())


def hidden_tags(connection: Connection) -> dict[int, list[str]]:
    """For each video, the names of the tags that users have removed."""
    name = func.jsonb_object_keys(catalogue.c.tags).column_valued(joins_implicitly=True)
    hidden = ~catalogue.c.fields.has_key(name)
    wanted = select(catalogue.c.video_id, func.array_agg(name)).where(_HELD, hidden)
    rows = connection.execute(wanted.group_by(catalogue.c.video_id))
    return {video: list(names) for video, names in rows}


def external_ids(connection: Connection) -> dict[int, str]:
    value = catalogue.c.fields[EXTERNAL_ID].astext
    wanted = select(catalogue.c.video_id, value).where(_HELD, value.is_not(None))
    return dict(connection.execute(wanted).all())


def fields_in_use(connection: Connection, within: frozenset[int] | None = None) -> list[FieldInUse]:
    limits = {"recorded": RECORDED, "longest": _LONGEST_LISTED_VALUE, "most": MOST_VALUES}
    videos = None if within is None else list(within)
    rows = connection.execute(_FIELDS_IN_USE, {**limits, "within": videos})
    return [FieldInUse(name, count, values or []) for name, count, values in rows]


def videos_described(connection: Connection, values: Mapping[str, Sequence[str]]) -> list[int]:
    """Those that have one of its values in each of the fields."""
    for name in values:
        _check_field(connection, name)
    return _videos(connection, *(_has(name, own) for name, own in values.items()))


def videos_with_external_id(connection: Connection, external_id: str) -> list[int]:
    return _videos(connection, _has(EXTERNAL_ID, [external_id]))


def videos_mentioning(connection: Connection, part: str) -> list[int]:
    """Those with this text within any field."""
    pairs = func.jsonb_each_text(catalogue.c.folded).table_valued("value")
    within = select(1).select_from(pairs).where(func.strpos(pairs.c.value, caseless(part)) > 0)
    return _videos(connection, within.exists())


def videos_recorded(connection: Connection, first: date | None, last: date | None) -> list[int]:
    """A date that is only roughly known matches if any of its days does."""
    first, last = first or date.min, last or date.max
    overlaps = (catalogue.c.first_day <= last) & (catalogue.c.last_day >= first)
    end = _nanoseconds(last, time(23, 59, 59)) + 10**9 - 1
    by_file = _FILE_TIME.between(_nanoseconds(first, time.min), end)
    wanted = select(videos.c.id).select_from(_DESCRIBED).where(func.coalesce(overlaps, by_file))
    return list(connection.scalars(wanted))


def _videos(connection: Connection, *conditions: ColumnElement[bool]) -> list[int]:
    return list(connection.scalars(select(catalogue.c.video_id).where(_HELD, *conditions)))


def _key(name: str) -> str:
    return caseless(" ".join(name.split()))


def _has(name: str, values: Sequence[str]) -> ColumnElement[bool]:
    return among(catalogue.c.folded[_key(name)].astext, [caseless(v.strip()) for v in values])


def _check_field(connection: Connection, name: str) -> None:
    if _key(name) == RECORDED:
        raise VireError("Dates have a filter of their own, `recorded`.")
    if connection.scalar(select(exists().where(_HELD, catalogue.c.folded.has_key(_key(name))))):
        return
    names = select(func.jsonb_object_keys(catalogue.c.fields)).where(_HELD).distinct()
    known = sorted(set(connection.scalars(names)) - {RECORDED})
    listed = ", ".join(known[:_MOST_NAMED]) + ("…" if len(known) > _MOST_NAMED else "")
    there_are = f"the fields are {listed}" if known else "the catalogue has no fields yet"
    raise VireError(f"No video has the field {name!r}; {there_are}.")
