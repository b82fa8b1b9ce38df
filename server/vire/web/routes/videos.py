"""Videos and their shots."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from vire.search.hits import shape_video
from vire.search.results import Timeline, Video
from vire.store.videos import count_indexed, get_video, list_videos
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters, PathId, ReaderScope

router = APIRouter(prefix="/videos", tags=["videos"])


class Page(Parameters):
    limit: int | None = Field(default=None, ge=1, lt=1 << 31)
    offset: int = Field(default=0, ge=0, lt=1 << 31)


class Videos(BaseModel):
    videos: list[Video]
    total: int


@router.get("")
def all_videos(page: Annotated[Page, Query()], library: OpenLibrary, scope: ReaderScope) -> Videos:
    """Those that can be searched, in the order in which they were found."""
    with library.database.read() as connection:
        stored = list_videos(connection, page.limit, page.offset)
        videos = [shape_video(video, scope) for video in stored]
        return Videos(videos=videos, total=count_indexed(connection)[0])


@router.get("/{video_id}", dependencies=NO_PARAMETERS)
def one_video(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> Video:
    with library.database.read() as connection:
        return shape_video(get_video(connection, video_id), scope)


@router.get("/{video_id}/shots", dependencies=NO_PARAMETERS)
def video_shots(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> Timeline:
    return library.browser.timeline(video_id, scope)
