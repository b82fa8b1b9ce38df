"""The library's folders, and those that could be added."""

import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from vire.errors import VireError
from vire.forms import STORABLE
from vire.indexing.disk.mounts import mounts_of
from vire.indexing.disk.walk import list_folder
from vire.indexing.folders.adding import add_folders, known_path, set_patterns
from vire.indexing.folders.allowed import Places, absolute_path
from vire.indexing.folders.relocating import Relocation, relocate
from vire.indexing.folders.removing import forget
from vire.indexing.stages.stage import QUEUES, Queue, queues_for
from vire.names import printable
from vire.search.query import Strict
from vire.store.files.exclusions import all_exclusions
from vire.store.files.first_paths import paths_put_first
from vire.store.files.folders import added_folders, holdings, roots_of_single_files
from vire.store.files.patterns import all_patterns
from vire.web.context import NO_PARAMETERS, Library, OpenLibrary, Parameters

router = APIRouter(prefix="/folders", tags=["library"])

_MOST_NAMED = 200

ServerPath = Annotated[
    str, Field(min_length=1, max_length=4096, description="Absolute, on the server's machine.")
]
Pattern = Annotated[str, Field(max_length=1000, pattern=STORABLE)]


class Unreadable(BaseModel):
    path: str
    cause: str


class Folder(BaseModel):
    path: str
    watched: bool = Field(description="False for the folder of files that were indexed singly.")
    reachable: bool
    first: bool = Field(description="Whether it is indexed ahead of the others.")
    stages: list[str] = Field(description="What is indexed of the files that arrive in it.")
    exclude: list[str] = Field(description="The patterns of what its scans leave out.")
    videos: int
    seconds: float
    offline: int = Field(description="Videos whose files were not found by the last scan.")
    removed: list[str] = Field(description="What was removed from it, and stays out; up to 200.")
    unreadable: list[Unreadable] = Field(description="What its last scan could not open.")


class Folders(BaseModel):
    folders: list[Folder]


class Addition(Strict):
    path: ServerPath
    stages: list[Queue] = Field(
        default=list(QUEUES),
        max_length=10,
        description="The picture is always indexed.",
    )
    exclude: list[Pattern] | None = Field(
        default=None,
        max_length=200,
        description="What to leave out, as in .gitignore. Without it, earlier patterns stay.",
    )

    @property
    def queues(self) -> list[str]:
        return queues_for(self.stages)


class Move(Strict):
    path: ServerPath
    to: ServerPath


class Named(Parameters):
    path: ServerPath


class Opened(Parameters):
    path: ServerPath | None = None


class Removed(BaseModel):
    files: int = Field(description="How many left the library. None is deleted.")


class Choice(BaseModel):
    name: str
    path: str


class Choices(BaseModel):
    path: str | None
    parent: str | None = Field(description="Null at the top of an allowed place.")
    folders: list[Choice]
    files: int = Field(description="Those directly in it that may be media.")


@router.get("", dependencies=NO_PARAMETERS)
def all_folders(library: OpenLibrary) -> Folders:
    return Folders(folders=_described(library))


@router.post("", dependencies=NO_PARAMETERS, status_code=201)
def add_folder(addition: Addition, library: OpenLibrary) -> Folder:
    """It is indexed in the background, and watched from now on, also after a restart."""
    with library.database.read() as connection:
        path = Places(connection).checked(addition.path).resolve()
    if not path.is_dir():
        raise VireError(f"{printable(path)} is a file; POST /index takes single files.")
    if addition.exclude is not None:
        set_patterns(library.database, [path], addition.exclude)
    return watch_folder(library, path, addition.queues)


@router.delete("")
def remove_folder(named: Annotated[Named, Query()], library: OpenLibrary) -> Removed:
    """Forgets a folder, or any path below one. It stays out until it is added or indexed again."""
    return Removed(files=forget(library.database, [held_path(library, named.path)]))


@router.post("/relocate", dependencies=NO_PARAMETERS)
def relocate_folder(move: Move, library: OpenLibrary) -> Relocation:
    """Points a folder, or one below it, at its new place. Nothing is indexed again."""
    with library.database.read() as connection:
        places = Places(connection)
    old, new = held_path(library, move.path), places.checked(move.to).resolve()
    done = relocate(library.database, old, new, places.admits)
    if library.watcher:
        library.watcher.wake()
    return done


@router.get("/choices")
def folder_choices(opened: Annotated[Opened, Query()], library: OpenLibrary) -> Choices:
    """A folder's subfolders, for a picker. Without `path`, the places that folders may be in."""
    with library.database.read() as connection:
        places = Places(connection)
    if opened.path is None:
        mounts = mounts_of(places.tops)
        tops = [Choice(name=printable(t), path=printable(t)) for t in places.tops if mounts.get(t)]
        return Choices(path=None, parent=None, folders=tops, files=0)
    path = places.checked(opened.path).resolve()
    _check_listable(path)
    files, subfolders = list_folder(path, lambda *_: None, places.admits)
    visible = sorted(filter(places.admits, subfolders), key=lambda each: each.name.casefold())
    has_parent = path != path.parent and places.admits(path.parent)
    return Choices(
        path=printable(path),
        parent=printable(path.parent) if has_parent else None,
        folders=[Choice(name=printable(each.name), path=printable(each)) for each in visible],
        files=len(files),
    )


def held_path(library: Library, name: str) -> Path:
    """One that the library has something from. No disk is asked, as it may be out of bounds."""
    path = absolute_path(name)
    with library.database.read() as connection:
        # A name that is not valid UTF-8 can be given only as it is shown.
        shown = {printable(folder.path): folder.path for folder in added_folders(connection)}
        return known_path(connection, shown.get(name, path), follow_links=False)


def watch_folder(library: Library, path: Path, queues: Sequence[str]) -> Folder:
    _check_listable(path)
    add_folders(library.database, [path], queues, confined=True)
    if library.watcher:
        library.watcher.wake()
    return _described(library, only=path)[0]


def _check_listable(folder: Path) -> None:
    try:
        os.scandir(folder).close()
    except OSError as error:
        raise VireError(f"{printable(folder)} cannot be listed: {error.strerror}.") from error


def _described(library: Library, only: Path | None = None) -> list[Folder]:
    with library.database.read() as connection:
        added = added_folders(connection)
        queues = {folder.path: folder.queues for folder in added}
        paths = [only] if only else sorted({*queues, *roots_of_single_files(connection, added)})
        held, first = holdings(connection, paths), paths_put_first(connection)
        patterns = all_patterns(connection)
        removed = [each.path for each in reversed(all_exclusions(connection))]
    mounts, unreadable = mounts_of(paths), library.watcher.unreadable if library.watcher else {}

    def describe(path: Path) -> Folder:
        below = [each for each in removed if path in queues and each.is_relative_to(path)]
        # What has since been deleted cannot be brought back.
        there = filter(os.path.lexists, below if mounts.get(path) else ())
        causes = list(unreadable.get(path, {}).items())[:_MOST_NAMED]
        return Folder(
            path=printable(path),
            watched=path in queues,
            reachable=bool(mounts.get(path)),
            first=any(map(path.is_relative_to, first)),
            stages=list(queues.get(path, ())),
            exclude=patterns.get(path, []),
            removed=[printable(each) for each in islice(there, _MOST_NAMED)],
            unreadable=[Unreadable(path=printable(each), cause=cause) for each, cause in causes],
            **vars(held[path]),
        )

    return [describe(path) for path in paths]
