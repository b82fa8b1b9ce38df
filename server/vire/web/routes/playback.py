"""The media itself. It is served by id, never by path."""

from fastapi import APIRouter
from fastapi.responses import FileResponse

from vire.store.videos import get_video
from vire.web.context import OpenLibrary, PathId

router = APIRouter(prefix="/videos/{video_id}", tags=["videos"])


@router.get("/file", response_class=FileResponse)
def original(video_id: PathId, library: OpenLibrary) -> FileResponse:
    """The source file as it is; Range requests work."""
    with library.database.read() as connection:
        video = get_video(connection, video_id)
    return FileResponse(video.file(), media_type="application/octet-stream")
