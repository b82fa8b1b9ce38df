"""Videos and their shots."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from vire.search.hits import shape_video
from vire.search.results import Timeline, Video
from vire.store.videos import count_indexed, get_video, list_videos
from vire.web.context import OpenLibrary, PathId, ReaderScope

router = APIRouter(prefix="/videos", tags=["videos"])


class Videos(BaseModel):
    videos: list[Video]
    total: int


@router.get("")
def all_videos(
    library: OpenLibrary,
    scope: ReaderScope,
    limit: Annotated[int | None, Query(ge=1, lt=1 << 31)] = None,
    offset: Annotated[int, Query(ge=0, lt=1 << 31)] = 0,
) -> Videos:
    """Those that can be searched, in the order in which they were found."""
    with library.database.read() as connection:
        videos = [shape_video(video, scope) for video in list_videos(connection, limit, offset)]
        return Videos(videos=videos, total=count_indexed(connection)[0])


@router.get("/{video_id}")
def one_video(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> Video:
    with library.database.read() as connection:
        return shape_video(get_video(connection, video_id), scope)


@router.get("/{video_id}/shots")
def video_shots(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> Timeline:
    return library.browser.timeline(video_id, scope)
