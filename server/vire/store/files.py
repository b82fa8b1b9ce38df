"""Where videos are: roots, locations within them, and the languages of folders."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    delete,
    exists,
    func,
    literal,
    select,
    tuple_,
    update,
)
from sqlalchemy.dialects.postgresql import ARRAY, insert

from vire.errors import VireError
from vire.names import printable
from vire.settings import load_settings
from vire.store.announcing import announce_changes, note_changes
from vire.store.describing import drop_leftover_tags
from vire.store.generations import among, remove_videos
from vire.store.holding import HELD_VIDEOS
from vire.store.tables.index import languages, locations, roots, videos

_ORDER = (locations.c.missing, locations.c.root_id, locations.c.path)


@dataclass(frozen=True)
class Root:
    id: int
    name: str
    folder: Path
    """Where this machine has it."""

    @cached_property
    def prefix(self) -> str:
        return _prefix(self.folder)

    def relative(self, path: Path) -> bytes:
        return b"" if path == self.folder else os.fsencode(path.relative_to(self.folder).as_posix())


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

    @property
    def file(self) -> Path:
        return self.root.folder / os.fsdecode(self.path)

    def is_intact(self) -> bool:
        """Whether the file is there, and as it was when it was recorded."""
        try:
            return file_state(self.file) == (self.size, self.modified)
        except OSError:
            return False


def file_state(file: Path) -> tuple[int, int]:
    """Its size, and when it last changed. Dates such as Windows's 1601 are wrapped to fit."""
    status = file.stat()
    return status.st_size, status.st_mtime_ns % (1 << 63)


@cache
def _mapped_folders() -> Mapping[str, Path]:
    return {name: folder.resolve() for name, folder in load_settings().roots.items()}


def all_roots(connection: Connection) -> dict[int, Root]:
    rows = connection.execute(select(roots.c.id, roots.c.name, roots.c.path)).all()
    return {row[0]: _root(*row) for row in rows}


@cache
def _root(root_id: int, name: str, path: bytes) -> Root:
    return Root(root_id, name, _mapped_folders().get(name, Path(os.fsdecode(path))))


def _prefix(path: Path) -> str:
    """What the text of all below it begins with. Asking a Path is a hundred times slower."""
    return os.path.normcase(path).rstrip(os.sep) + os.sep


def root_of(path: Path, known: Iterable[Root]) -> Root | None:
    """Roots may lie within each other; a path belongs to the nearest."""
    own = _prefix(path)
    above = [root for root in known if own.startswith(root.prefix)]
    return max(above, key=lambda root: len(root.prefix), default=None)


def ensure_root(connection: Connection, folder: Path) -> Root:
    known = all_roots(connection).values()
    if root := root_of(folder, known):
        return root
    base, taken = printable(folder.name) or "root", {root.name for root in known}
    names = chain([base], (f"{base}-{n}" for n in count(2)))
    name = next(name for name in names if name not in taken)
    added = insert(roots).values(name=name, path=os.fsencode(folder)).returning(roots.c.id)
    return Root(connection.execute(added).scalar_one(), name, folder)


def locations_under(connection: Connection, path: Path) -> list[Location]:
    """Those of a file, or of every file below a folder."""
    return _locations(connection, lying_under(connection, path))


def location_at(connection: Connection, root: Root, path: bytes) -> Location | None:
    here = (locations.c.root_id == root.id) & (locations.c.path == path)
    return next(iter(_locations(connection, here)), None)


def absolute_folder(name: str) -> Path:
    """A folder that a request names, as the library knows it."""
    if "\0" in name or not Path(name).is_absolute():
        raise VireError(f"The folder filter needs an absolute path, not {name!r}.")
    return Path(name).resolve()


def videos_under(connection: Connection, path: Path) -> list[int]:
    return list(
        connection.scalars(select(locations.c.video_id).where(lying_under(connection, path)))
    )


def locations_of(connection: Connection, video_ids: Sequence[int]) -> dict[int, list[Location]]:
    """For each video, those that were last seen in place come first."""
    found: dict[int, list[Location]] = {video_id: [] for video_id in video_ids}
    for location in _locations(connection, among(locations.c.video_id, video_ids)):
        found[location.video_id].append(location)
    return found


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


def save_location(connection: Connection, location: Location) -> None:
    values = {name: value for name, value in vars(location).items() if name != "root"}
    added = insert(locations).values(root_id=location.root.id, **values)
    connection.execute(added.on_conflict_do_update(constraint=locations.primary_key, set_=values))


def forget_locations(connection: Connection, gone: Sequence[Location]) -> None:
    """Follow it with `remove_unplaced_videos` or `announce_changes`."""
    note_changes(connection, sorted({location.video_id for location in gone}))
    connection.execute(delete(locations).where(_at(gone)))


def mark_missing(connection: Connection, gone: Sequence[Location]) -> None:
    """Their videos stay searchable: a disk that is unplugged looks no different."""
    if gone:
        connection.execute(update(locations).where(_at(gone)).values(missing=True))


def videos_with_fingerprint(connection: Connection, fingerprint: bytes) -> dict[int, bytes | None]:
    """Their ids and digests."""
    alike = select(videos.c.id, videos.c.digest).where(videos.c.fingerprint == fingerprint)
    return {row.id: row.digest for row in connection.execute(alike)}


def fingerprint_of(connection: Connection, video_id: int) -> bytes:
    own = select(videos.c.fingerprint).where(videos.c.id == video_id)
    return connection.execute(own).scalar_one()


def all_video_ids(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(videos.c.id)).all()


def existing_videos(connection: Connection, video_ids: Sequence[int]) -> set[int]:
    return set(connection.scalars(select(videos.c.id).where(among(videos.c.id, video_ids))))


def add_video(connection: Connection, fingerprint: bytes) -> int:
    added = insert(videos).values(fingerprint=fingerprint).returning(videos.c.id)
    return connection.execute(added).scalar_one()


def remove_unplaced_videos(connection: Connection) -> None:
    """Those whose file was overwritten, and those that vanished before they were indexed.

    One that a running study holds stays until a scan after its end.
    """
    worth_keeping = videos.c.kind.is_not(None) | ~locations.c.missing
    placed = exists().where(locations.c.video_id == videos.c.id, worth_keeping)
    unplaced = select(videos.c.id).where(~placed).except_(HELD_VIDEOS)
    remove_videos(connection, connection.scalars(unplaced).all())
    drop_leftover_tags(connection)
    announce_changes(connection)


def set_language(connection: Connection, root: Root, path: Path, language: str | None) -> None:
    """None leaves it to be detected, even where a folder further up has one."""
    values = {"root_id": root.id, "folder": root.relative(path), "language": language}
    added = insert(languages).values(values)
    connection.execute(added.on_conflict_do_update(constraint=languages.primary_key, set_=values))


def folder_languages(connection: Connection) -> dict[Path, str | None]:
    known = all_roots(connection)
    return {
        known[row.root_id].folder / os.fsdecode(row.folder): row.language
        for row in connection.execute(select(languages))
    }


def language_of(file: Path, set_by_users: Mapping[Path, str | None]) -> str | None:
    """That of the nearest folder that has one set."""
    paths = (file, *file.parents) if set_by_users else ()
    return next((set_by_users[path] for path in paths if path in set_by_users), None)


def lying_under(
    connection: Connection, path: Path, table: Table = locations
) -> ColumnElement[bool]:
    """For a table whose rows have a root and a path."""
    return under_roots(all_roots(connection).values(), path, table)


def under_roots(
    known: Collection[Root], path: Path, table: Table = locations
) -> ColumnElement[bool]:
    """The same, for those who ask about many paths and have the roots in hand."""
    own = _prefix(path)
    inside = among(table.c.root_id, [root.id for root in known if root.prefix.startswith(own)])
    root = root_of(path, known)
    if root is None or root.folder == path:
        return inside
    prefix, column = root.relative(path), table.c.path
    # "0" is the byte after "/".
    below = (column == prefix) | ((column > prefix + b"/") & (column < prefix + b"0"))
    return inside | ((table.c.root_id == root.id) & below)


def _at(places: Sequence[Location]) -> ColumnElement[bool]:
    keys = {
        locations.c.root_id: [place.root.id for place in places],
        locations.c.path: [place.path for place in places],
        locations.c.video_id: [place.video_id for place in places],
    }
    given = (func.unnest(literal(values, ARRAY(column.type))) for column, values in keys.items())
    return tuple_(*keys).in_(select(*given))


def _locations(connection: Connection, condition: ColumnElement[bool]) -> list[Location]:
    rows = connection.execute(select(locations).where(condition).order_by(*_ORDER)).all()
    known = all_roots(connection)
    return [
        Location(
            known[row.root_id],
            row.path,
            row.size,
            row.modified,
            row.sidecars,
            row.sidecar_stamp,
            row.video_id,
            row.missing,
        )
        for row in rows
    ]
