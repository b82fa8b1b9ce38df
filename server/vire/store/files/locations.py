"""The files that hold each video: a root, a path below it, and what was last seen there."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    delete,
    exists,
    func,
    literal,
    select,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, insert

from vire.names import printable
from vire.store.conditions import ANY_OF_IDS, among
from vire.store.files.entries import Entry
from vire.store.files.roots import (
    ROOT_COLUMNS,
    Root,
    all_roots,
    lying_under,
    root_from,
)
from vire.store.files.states import file_state
from vire.store.generations import note_changes
from vire.store.tables.index import locations, roots, videos

_ORDER = (locations.c.missing, locations.c.root_id, locations.c.path)


@dataclass(frozen=True)
class Location:
    root: Root
    path: bytes
    size: int
    modified: int
    sidecars: list[bytes]
    sidecar_stamp: str
    video_id: int = 0
    missing: bool = False
    changed: int | None = None

    @property
    def key(self) -> tuple[int, bytes]:
        return self.root.id, self.path

    @property
    def file(self) -> Path:
        return self.root.folder / os.fsdecode(self.path)

    def is_intact(self) -> bool:
        """Whether the file is there, and as it was when it was recorded."""
        try:
            return file_state(self.file) == (self.size, self.modified)
        except OSError:
            return False

    def looks_like(self, other: "Location") -> bool:
        return (self.size, self.modified) == (other.size, other.modified)


_FIELDS = [locations.c[field.name] for field in fields(Location)[1:]]
_LOCATIONS = select(locations.c.root_id, *_FIELDS).order_by(*_ORDER)
_OF_VIDEOS = _LOCATIONS.where(locations.c.video_id == ANY_OF_IDS)


def locations_under(connection: Connection, path: Path) -> list[Location]:
    """Those of a file, or of every file below a folder."""
    return _locations(connection, lying_under(connection, path))


def present_under(connection: Connection, path: Path, limit: int | None = None) -> list[Location]:
    """Those that were last seen in place."""
    present = _LOCATIONS.where(lying_under(connection, path), ~locations.c.missing)
    return _located(connection, connection.execute(present.limit(limit)).all())


def locations_at(connection: Connection, keys: Sequence[tuple[int, bytes]]) -> list[Location]:
    return _locations(connection, _one_of(["root_id", "path"], keys)) if keys else []


def lookalikes(connection: Connection, places: Sequence[Location]) -> list[Location]:
    """Those that were last seen in place, with the size and time of one of these."""
    states = [(place.size, place.modified) for place in places]
    return _locations(connection, _one_of(["size", "modified"], states) & ~locations.c.missing)


def subtitled_videos(connection: Connection, video_ids: Sequence[int]) -> list[int]:
    """Those with subtitle files beside them."""
    chosen = among(locations.c.video_id, video_ids) & (locations.c.sidecar_stamp != "")
    return list(connection.scalars(select(locations.c.video_id).where(chosen).distinct()))


def has_files_under(connection: Connection, path: Path) -> bool:
    return bool(connection.scalar(select(exists().where(lying_under(connection, path)))))


def videos_under(connection: Connection, path: Path) -> list[int]:
    return list(
        connection.scalars(select(locations.c.video_id).where(lying_under(connection, path)))
    )


def locations_of(connection: Connection, video_ids: Sequence[int]) -> dict[int, list[Location]]:
    """For each video, those that were last seen in place come first."""
    found: dict[int, list[Location]] = {video_id: [] for video_id in video_ids}
    if found:
        for location in _located(
            connection, connection.execute(_OF_VIDEOS, {"ids": [*found]}).all()
        ):
            found[location.video_id].append(location)
    return found


def with_locations(of_videos: Select) -> Select:
    """A row for each location, in the order of `locations_of`, and one for a video with none.

    The added columns are what `location_from` takes.
    """
    placed = of_videos.outerjoin(locations.join(roots), locations.c.video_id == videos.c.id)
    return placed.add_columns(*ROOT_COLUMNS, *_FIELDS).order_by(*_ORDER)


def location_from(root_id: int | None, name: str, folder: bytes, *own: Any) -> Location | None:
    return None if root_id is None else Location(root_from(root_id, name, folder), *own)


def file_paths(
    connection: Connection, video_ids: Sequence[int] | None = None
) -> list[tuple[int, str, str]]:
    """(video, root's folder, path below it) as text, in the order of `locations_of`, but quick."""
    wanted = select(locations.c.video_id, locations.c.root_id, locations.c.path).order_by(*_ORDER)
    if video_ids is not None:
        wanted = wanted.where(among(locations.c.video_id, video_ids))
    rows = connection.execute(wanted).all()
    known = {
        n: printable(r.folder.as_posix()).rstrip("/") for n, r in all_roots(connection).items()
    }
    return [(video, known[root], path.decode(errors="replace")) for video, root, path in rows]


def save_locations(connection: Connection, places: Sequence[Location]) -> None:
    """Those of other videos at the same paths are left as they are."""
    if places:
        names = Entry._fields[1:]
        rows = [{"root_id": p.root.id, **{n: getattr(p, n) for n in names}} for p in places]
        added = insert(locations)
        given = {name: added.excluded[name] for name in names}
        upsert = added.on_conflict_do_update(constraint=locations.primary_key, set_=given)
        connection.execute(upsert, rows)


def forget_locations(connection: Connection, gone: Sequence[Location]) -> None:
    """Follow it with `remove_unplaced_videos` or `announce_changes`."""
    if gone:
        note_changes(connection, sorted({location.video_id for location in gone}))
        connection.execute(delete(locations).where(_at(gone)))


def mark_missing(connection: Connection, gone: Sequence[Location]) -> None:
    """Their videos stay searchable: a disk that is unplugged looks no different."""
    if gone:
        connection.execute(update(locations).where(_at(gone)).values(missing=True))


def mark_present(connection: Connection, back: Sequence[Location]) -> None:
    if back:
        connection.execute(update(locations).where(_at(back)).values(missing=False))


def mark_missing_under(connection: Connection, path: Path) -> None:
    present = update(locations).where(lying_under(connection, path), ~locations.c.missing)
    connection.execute(present.values(missing=True))


def _at(places: Sequence[Location]) -> ColumnElement[bool]:
    return _one_of(["root_id", "path", "video_id"], [(*p.key, p.video_id) for p in places])


def _one_of(names: Sequence[str], rows: Sequence[tuple]) -> ColumnElement[bool]:
    columns = [locations.c[name] for name in names]
    arrays = (literal([row[n] for row in rows], ARRAY(c.type)) for n, c in enumerate(columns))
    return tuple_(*columns).in_(select(*map(func.unnest, arrays)))


def _locations(connection: Connection, condition: ColumnElement[bool]) -> list[Location]:
    return _located(connection, connection.execute(_LOCATIONS.where(condition)).all())


def _located(connection: Connection, rows: Sequence[Row]) -> list[Location]:
    known = all_roots(connection)
    return [Location(known[root], *rest) for root, *rest in rows]
