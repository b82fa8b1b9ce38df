"""Steering indexing: one file now, its stages, retrying, pausing, and removing a video."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from vire.errors import NotFound
from vire.indexing import requests
from vire.indexing.allowing import Places
from vire.indexing.folders import canonical
from vire.indexing.removing import forget_video
from vire.indexing.stages.registry import STAGES
from vire.names import printable
from vire.store.control import is_paused, set_paused
from vire.store.files import locations_of
from vire.store.stages import State
from vire.store.status import stages_of
from vire.store.videos import get_facts
from vire.web.context import NO_PARAMETERS, Library, OpenLibrary, PathId, ReaderScope
from vire.web.routes.folders import Addition, Folder, Removed, watch_folder

router = APIRouter(tags=["library"], dependencies=NO_PARAMETERS)


class Queued(BaseModel):
    video: int | None = Field(description="For a file: follow it at /videos/{id}/stages.")
    folder: Folder | None = Field(description="For a folder: follow it at /status.")


class StageState(BaseModel):
    name: str
    state: State
    share: float | None = Field(description="From 0 to 1, where it is known.")
    activity: str | None = Field(description="What it is doing, while it runs.")
    cause: str | None = Field(description="Why it failed or is blocked, or a note if it is done.")


class Stages(BaseModel):
    video: int
    name: str
    searchable: bool
    finished: bool = Field(description="No stage runs or can start; some may have failed.")
    paused: bool
    stages: list[StageState]


class Retried(BaseModel):
    videos: int


class Pause(BaseModel):
    paused: bool


@router.post("/index", status_code=202)
def index_path(addition: Addition, library: OpenLibrary) -> Queued:
    """A file goes ahead of all that waits; a folder is added. What was removed there comes back."""
    with library.database.read() as connection:
        places = Places(connection)
    path, queues = canonical(places.checked(addition.path)), addition.queues
    if path.is_dir():
        return Queued(video=None, folder=watch_folder(library, path, queues, restore=True))
    # Nothing would ever run a stage that this server was started without.
    queues = [queue for queue in queues if not library.watcher or queue in library.watcher.queues]
    video_id = requests.index_file(library.database, path, queues, places.admits)
    return Queued(video=video_id, folder=None)


@router.get("/videos/{video_id}/stages")
def video_stages(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> Stages:
    """Also before the video can be searched."""
    with library.database.read() as connection:
        places = locations_of(connection, [video_id])[video_id]
        if not places:
            raise NotFound(f"There is no video {video_id}.")
        rows = {row.name: row for row in stages_of(connection, video_id) if row.name in STAGES}
        searchable, paused = get_facts(connection, video_id) is not None, is_paused(connection)
    stages = [
        StageState(
            name=name,
            state=row.state,
            share=1 if row.state == State.DONE else row.share,
            activity=row.activity,
            cause=row.message if scope.shows("path") else None,
        )
        for name in STAGES
        if (row := rows.get(name))
    ]
    return Stages(
        video=video_id,
        name=printable(places[0].file.name),
        searchable=searchable,
        finished=not any(row.is_under_way for row in rows.values()),
        paused=paused,
        stages=stages,
    )


@router.post("/videos/{video_id}/retry")
def retry_video(video_id: PathId, library: OpenLibrary) -> Retried:
    """Queues its failed and blocked stages again."""
    return Retried(videos=requests.retry(library.database, video_id))


@router.delete("/videos/{video_id}")
def remove_video(video_id: PathId, library: OpenLibrary) -> Removed:
    """From the index, with all its copies. It stays out until `POST /index` names it."""
    return Removed(files=forget_video(library.database, video_id))


@router.post("/indexing/retry")
def retry_all(library: OpenLibrary) -> Retried:
    """Queues every failed and blocked stage again."""
    return Retried(videos=requests.retry(library.database, None))


@router.post("/indexing/pause")
def pause_indexing(library: OpenLibrary) -> Pause:
    """Every worker stops where it is. The pause outlasts a restart."""
    return _pause(library, True)


@router.post("/indexing/resume")
def resume_indexing(library: OpenLibrary) -> Pause:
    return _pause(library, False)


def _pause(library: Library, paused: bool) -> Pause:
    with library.database.write() as connection:
        set_paused(connection, paused)
    return Pause(paused=paused)
