"""The media itself. It is served by id, never by path."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from vire.errors import VireError
from vire.media.streaming.request import Request
from vire.store.videos import StoredVideo, get_video
from vire.web.context import Library, OpenLibrary, Parameters, PathId
from vire.web.conversion import Conversion, probe

router = APIRouter(prefix="/videos/{video_id}", tags=["playback"])

# A list of our own: the system's would offer types that a browser runs, such as HTML and SVG.
_SUFFIXES = {
    "video/mp4": "mp4 m4v",
    "video/quicktime": "mov",
    "video/webm": "webm",
    "video/x-matroska": "mkv",
    "video/ogg": "ogv",
    "video/x-msvideo": "avi",
    "video/mpeg": "mpg mpeg vob m2v",
    "video/mp2t": "ts mts m2ts m2t",
    "video/3gpp": "3gp",
    "video/x-flv": "flv",
    "video/x-ms-wmv": "wmv",
    "application/mxf": "mxf",
    "audio/mp4": "m4a",
    "audio/mpeg": "mp3",
    "audio/aac": "aac",
    "audio/flac": "flac",
    "audio/ogg": "ogg oga opus",
    "audio/wav": "wav",
    "audio/x-matroska": "mka",
    "image/jpeg": "jpg jpeg",
    "image/png": "png",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/avif": "avif",
    "image/bmp": "bmp",
    "image/tiff": "tif tiff",
}
_MEDIA_TYPES = {f".{end}": name for name, ends in _SUFFIXES.items() for end in ends.split()}
_CONVERTED: dict[str, dict[str, str]] = {"video/mp4": {}, "audio/mp4": {}, "image/png": {}}


class Playback(BaseModel):
    type: str | None = Field(
        description="The file's media type with its codecs, for `canPlayType`. "
        "Null if it needs `stream` in any browser."
    )


class Excerpt(Parameters):
    start: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds from the first frame.")
    track: str | None = Field(
        None,
        pattern=r"^[0-9]{1,3}(\.[0-9]{1,3})?$",
        description="The sound to play, as `stream[.channel]` from 0: a speech match's `track`.",
    )


@router.get("/file", response_class=FileResponse)
def original(video_id: PathId, library: OpenLibrary) -> FileResponse:
    """The source file as it is; Range requests work."""
    file = _video(library, video_id).file()
    media_type = _MEDIA_TYPES.get(file.suffix.lower(), "application/octet-stream")
    # Another library, served later at the same address, has other files under the same ids.
    return FileResponse(file, media_type=media_type, headers={"Cache-Control": "no-cache"})


@router.get("/playback")
def playback(video_id: PathId, library: OpenLibrary) -> Playback:
    """What a player needs in order to choose between `file` and `stream`."""
    return Playback(type=probe(_video(library, video_id).file(), video_id))


@router.get("/stream", response_class=Response, responses={200: {"content": _CONVERTED}})
def stream(video_id: PathId, asked: Annotated[Excerpt, Query()], library: OpenLibrary) -> Response:
    """From `start` on, converted as it is read: fragmented MP4, upright and at most 720p.

    Its time zero is `start`. A still comes as PNG. Four run at once; a fifth is answered 503.
    """
    video = _video(library, video_id)
    facts = video.facts
    if asked.start > facts.duration:
        raise VireError(f"start: video {video_id} ends at {facts.duration:.3f} seconds.")
    request = Request(facts.kind, facts.origin, facts.duration, asked.start, asked.track)
    return Conversion(video.file(), request)


def _video(library: Library, video_id: int) -> StoredVideo:
    with library.database.read() as connection:
        return get_video(connection, video_id)
