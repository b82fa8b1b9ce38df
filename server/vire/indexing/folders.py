"""What users do with the paths that they name."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sqlalchemy import Connection

from vire.errors import NotFound
from vire.settings import load_settings
from vire.store import files
from vire.store.database import Database
from vire.store.locks import Lock, hold


def canonical(path: Path) -> Path:
    """As the library knows it: absolute, and with links among its folders resolved."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def existing_paths(paths: Iterable[Path]) -> list[Path]:
    resolved = [canonical(path) for path in paths]
    for path in resolved:
        if not path.exists():
            raise NotFound(f"There is no such file or folder: {path}")
    return resolved


def own_folders() -> list[Path]:
    """VIRE's own files may lie within a folder that is indexed."""
    settings = load_settings()
    return [settings.library / "postgres", settings.library / "run", settings.cache]


def root_for(connection: Connection, path: Path) -> files.Root:
    hold(connection, Lock.FILES)
    return files.ensure_root(connection, path if path.is_dir() else path.parent)


def set_language(database: Database, paths: Sequence[Path], language: str | None) -> None:
    with database.write() as connection:
        for path in paths:
            files.set_language(connection, root_for(connection, path), path, language)


def forget(database: Database, paths: Sequence[Path]) -> int:
    """Returns the number of files. A video stays if it has a copy elsewhere."""
    with database.write() as connection:
        hold(connection, Lock.FILES)
        # Below an indexed folder, links stay in paths as they were met.
        found = {
            path: files.locations_under(connection, path.absolute())
            or files.locations_under(connection, canonical(path))
            for path in paths
        }
        places = {place.file: place for own in found.values() for place in own}
        if unknown := [path for path, own in found.items() if not own]:
            raise NotFound(f"The library holds nothing from {unknown[0]}; nothing was removed.")
        for place in places.values():
            files.forget_location(connection, place)
        files.remove_unplaced_videos(connection)
    return len(places)
