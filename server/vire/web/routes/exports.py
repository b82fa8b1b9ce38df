"""Exports. Lists come back at once; films are encoded in the background and then fetched."""

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from vire.errors import VireError
from vire.exports.films import plan_films
from vire.exports.lists import FILE_TYPES, write_list
from vire.exports.request import ListExport, RenderExport
from vire.exports.selection import select
from vire.exports.text import file_stem
from vire.exports.timeline import lay_out
from vire.settings import load_settings
from vire.store.embedded.folder import run_folder
from vire.web.context import NO_PARAMETERS, OpenLibrary, ReaderScope
from vire.web.downloads import saved_as
from vire.web.renders import Render, Renders, State, open_renders

_LISTS: dict[str, dict[str, str]] = {media_type: {} for _, media_type in FILE_TYPES.values()}
_FILMS: dict[str, dict[str, str]] = {"video/mp4": {}, "application/zip": {}}
# The encoder's start would dominate an earlier estimate.
_SECONDS_TO_ESTIMATE = 2.0


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with open_renders(run_folder(load_settings().library)) as app.state.renders:
        yield


async def _renders(request: Request) -> Renders:
    return request.app.state.renders


OpenRenders = Annotated[Renders, Depends(_renders)]

router = APIRouter(tags=["exports"], dependencies=NO_PARAMETERS, lifespan=_lifespan)


class RenderStatus(BaseModel):
    id: str
    name: str = Field(description="Of its file.")
    state: State
    share: float = Field(description="How much of it is done, from 0 to 1.")
    seconds_left: float | None
    error: str | None
    notices: list[str]
    file: str | None = Field(description="Where to fetch it, once it is done.")


class RenderList(BaseModel):
    renders: list[RenderStatus]


@router.post("/exports", response_class=Response, responses={200: {"content": _LISTS}})
def export_list(export: ListExport, library: OpenLibrary, scope: ReaderScope) -> Response:
    """An edit list, a table or chapters, as a file.

    The header Vire-Notices is a JSON list of what the format could not carry.
    """
    written = write_list(library.live, export, scope)
    headers = saved_as(written.name) | {"Vire-Notices": json.dumps(written.selection.notices)}
    return Response(
        written.data, headers=headers, media_type=f"{written.media_type}; charset=utf-8"
    )


@router.post("/renders", status_code=202)
def start_render(
    export: RenderExport,
    request: Request,
    library: OpenLibrary,
    scope: ReaderScope,
    renders: OpenRenders,
) -> RenderStatus:
    """Begin to encode one joined MP4, or a zip of cut clips. Two run at once, and others wait."""
    selection = select(library.live, export, scope)
    films = plan_films(lay_out(selection, export), export)
    archive = f"{file_stem(selection.title)}.zip" if export.format == "clips" else None
    return _status(renders.start(films, archive, selection.notices, request.user.name))


@router.get("/renders")
def all_renders(request: Request, renders: OpenRenders) -> RenderList:
    """Yours among the last ten. Each is kept for a day, or until the server stops."""
    own = (render for render in renders.all() if render.maker == request.user.name)
    return RenderList(renders=[_status(render) for render in own])


@router.get("/renders/{render_id}")
def one_render(render_id: str, renders: OpenRenders) -> RenderStatus:
    return _status(renders.get(render_id))


@router.get(
    "/renders/{render_id}/file", response_class=Response, responses={200: {"content": _FILMS}}
)
def render_file(render_id: str, renders: OpenRenders) -> Response:
    render = renders.get(render_id)
    if render.state != "done":
        raise VireError(render.error or "This export is not done yet.")
    media_type = "application/zip" if render.job.archive else "video/mp4"
    return FileResponse(render.file, media_type=media_type, filename=render.name)


@router.delete("/renders/{render_id}", status_code=204)
def discard_render(render_id: str, renders: OpenRenders) -> None:
    """Stop it if it is under way, and delete its file."""
    renders.discard(renders.get(render_id))


def _status(render: Render) -> RenderStatus:
    state, share, spent = render.state, render.share, time.monotonic() - render.began
    foreseeable = state == "running" and share > 0 and spent > _SECONDS_TO_ESTIMATE
    return RenderStatus(
        id=render.id,
        name=render.name,
        state=state,
        share=share,
        seconds_left=round(spent * (1 - share) / share, 1) if foreseeable else None,
        error=render.error,
        notices=render.notices,
        file=f"/api/v1/renders/{render.id}/file" if state == "done" else None,
    )
