"""What users do with the paths that they name."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from sqlalchemy import Connection

from vire.errors import NotFound
from vire.indexing.walking import is_junk
from vire.settings import load_settings
from vire.store import files
from vire.store.database import Database
from vire.store.folders import (
    Folder,
    added_folders,
    all_exclusions,
    drop_folders,
    lift_exclusions,
    save_folder,
)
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


def add_folders(
    database: Database, paths: Sequence[Path], queues: Sequence[str], confined: bool = False
) -> None:
    """Have servers watch, and scan anew, those of the paths that are folders.

    What was removed from a folder that is there already stays out.
    """
    with database.write() as connection:
        hold(connection, Lock.FILES)
        added = {folder.path: folder for folder in added_folders(connection)}
        for path in filter(Path.is_dir, dict.fromkeys(paths)):
            if earlier := added.get(path):
                drop_folders(connection, [earlier])
            else:
                lift_exclusions(connection, path)
            still_confined = confined and (not earlier or earlier.confined)
            save_folder(connection, root_for(connection, path), path, queues, still_confined)


def enclosing_folder(database: Database, path: Path, queues: Sequence[str]) -> Folder | None:
    """An added folder further up whose scans take in all of this one, for these stages."""
    with database.read() as connection:
        added = {folder.path: folder for folder in added_folders(connection)}
        removed = {each.path for each in all_exclusions(connection)}
    for step in () if path in added else (path, *path.parents):
        if (folder := added.get(step)) and set(queues) <= set(folder.queues):
            return folder
        if step in removed or is_junk(step.name):
            break
    return None


def bring_back(database: Database, paths: Sequence[Path]) -> int:
    """Let scans find what was removed at or below the paths. Returns how many removals it undid."""
    with database.write() as connection:
        hold(connection, Lock.FILES)
        removed = {each.path for each in all_exclusions(connection)}
        asked = set(paths)
        return sum(
            lift_exclusions(connection, path)
            for path in removed
            if not asked.isdisjoint((path, *path.parents))
        )


def mark_offline(database: Database, folder: Path) -> None:
    with database.write() as connection:
        places = files.locations_under(connection, folder)
        files.mark_missing(connection, [place for place in places if not place.missing])
