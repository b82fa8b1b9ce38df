"""Roots: the named folders below which paths are stored, and which each machine may map."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, count
from pathlib import Path

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Table,
    select,
)
from sqlalchemy.dialects.postgresql import insert

from vire.errors import VireError
from vire.names import printable
from vire.settings import load_settings
from vire.store.conditions import among
from vire.store.tables.index import locations, roots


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


ROOT_COLUMNS = roots.c.id, roots.c.name, roots.c.path
"""What `root_from` takes."""
_ROOTS = select(*ROOT_COLUMNS)


@cache
def _mapped_folders() -> Mapping[str, Path]:
    return {name: folder.resolve() for name, folder in load_settings().roots.items()}


def all_roots(connection: Connection) -> dict[int, Root]:
    rows = connection.execute(_ROOTS).all()
    return {row[0]: root_from(*row) for row in rows}


@cache
def root_from(root_id: int, name: str, path: bytes) -> Root:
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


def absolute_folder(name: str) -> Path:
    """A folder that a request names, as the library knows it."""
    if "\0" in name or not Path(name).is_absolute():
        raise VireError(f"The folder filter needs an absolute path, not {name!r}.")
    return Path(name).resolve()


def lying_under(
    connection: Connection, path: Path, table: Table = locations
) -> ColumnElement[bool]:
    """For a table whose rows have a root and a path."""
    return under_roots(all_roots(connection).values(), path, table)


def under_roots(
    known: Collection[Root], path: Path, table: Table = locations, name: str = "path"
) -> ColumnElement[bool]:
    """The same, for those who ask about many paths and have the roots in hand."""
    own = _prefix(path)
    inside = among(table.c.root_id, [root.id for root in known if root.prefix.startswith(own)])
    root = root_of(path, known)
    if root is None or root.folder == path:
        return inside
    prefix, column = root.relative(path), table.c[name]
    # "0" is the byte after "/".
    below = (column == prefix) | ((column > prefix + b"/") & (column < prefix + b"0"))
    return inside | ((table.c.root_id == root.id) & below)


def placed_rows(
    connection: Connection, table: Table, name: str = "path"
) -> Iterator[tuple[Row, Path]]:
    """All of a table whose rows have a root and a path, each with that path on this machine."""
    rows = connection.execute(select(table).order_by(*table.primary_key)).all()
    known = all_roots(connection) if rows else {}
    return ((row, known[row.root_id].folder / os.fsdecode(getattr(row, name))) for row in rows)
