"""The library's folders."""

from pathlib import Path

from fastapi import APIRouter
from pydantic import BaseModel, Field

from vire.indexing.reaching import mounts_of
from vire.names import printable
from vire.store.folders import added_folders, holdings, roots_of_single_files
from vire.web.context import NO_PARAMETERS, OWNER_ONLY, OpenLibrary

router = APIRouter(prefix="/folders", tags=["library"], dependencies=OWNER_ONLY)


class Folder(BaseModel):
    path: str
    watched: bool = Field(description="False for the folder of files that were indexed singly.")
    reachable: bool
    videos: int
    seconds: float
    offline: int = Field(description="Videos whose files were not found by the last scan.")


class Folders(BaseModel):
    folders: list[Folder]


@router.get("", dependencies=NO_PARAMETERS)
def all_folders(library: OpenLibrary) -> Folders:
    with library.database.read() as connection:
        added = added_folders(connection)
        watched = {folder.path for folder in added}
        paths: list[Path] = sorted({*watched, *roots_of_single_files(connection, added)})
        held = {path: holdings(connection, path) for path in paths}
    mounts = mounts_of(paths)
    return Folders(
        folders=[
            Folder(
                path=printable(path),
                watched=path in watched,
                reachable=bool(mounts.get(path)),
                **vars(held[path]),
            )
            for path in paths
        ]
    )
