"""The media itself. It is served by id, never by path."""

import json
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from vire.errors import NotFound, VireError
from vire.forms import form
from vire.indexing.moments import request_from
from vire.media.decoders import Undecodable
from vire.media.streaming.request import last_piece
from vire.store.videos import StoredVideo, get_video
from vire.web.access.policy import may_have_originals
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters, PathId, ReaderScope
from vire.web.conversion import PLAYING, Convert, warm_decoders


async def _explaining() -> AsyncIterator[None]:
    try:
        yield
    except Undecodable as error:
        raise VireError(f"This file cannot be played: {error}.") from None


router = APIRouter(
    prefix="/videos/{video_id}",
    tags=["playback"],
    lifespan=warm_decoders,
    dependencies=[Depends(_explaining)],
)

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
_PIECES: dict[str, dict[str, str]] = {"video/mp4": {}, "audio/mp4": {}}
# The server has them on disk already.
_NOT_KEPT = {"Cache-Control": "no-store"}


class Playback(BaseModel):
    type: str | None = Field(
        description="The file's media type with its codecs, for `canPlayType`. "
        "Null if it needs `pieces` in any browser, or if `file` is closed to you."
    )


class FrameTimes(BaseModel):
    times: list[float] = Field(description="When each frame begins, in order.")


class Sound(Parameters):
    track: str | None = Field(
        None,
        pattern=form(
            r"^[0-9]{1,3}(\.[0-9]{1,3})?$", "be a stream or a stream and channel, such as 0 or 1.2"
        ),
        description="The sound to play, as `stream[.channel]` from 0: a speech match's `track`.",
    )


class Instant(Parameters):
    time: float = Field(0, ge=0, allow_inf_nan=False, description="Seconds from the first frame.")


def _video(video_id: PathId, library: OpenLibrary) -> StoredVideo:
    with library.database.read() as connection:
        return get_video(connection, video_id)


def _present(video: Annotated[StoredVideo, Depends(_video)]) -> StoredVideo:
    video.file()
    return video


PresentVideo = Annotated[StoredVideo, Depends(_present)]


@router.get("/file", response_class=FileResponse)
def original(video: Annotated[StoredVideo, Depends(_video)]) -> FileResponse:
    """The source file as it is; Range requests work."""
    file = video.file()
    media_type = _MEDIA_TYPES.get(file.suffix.lower(), "application/octet-stream")
    # Another library, served later at the same address, has other files under the same ids.
    return FileResponse(file, media_type=media_type, headers={"Cache-Control": "no-cache"})


@router.get("/playback", dependencies=NO_PARAMETERS)
async def playback(video: PresentVideo, convert: Convert, scope: ReaderScope) -> Playback:
    """What a player needs in order to choose between `file` and `pieces`."""
    if not may_have_originals(scope):
        return Playback(type=None)
    return Playback(type=json.loads(await convert(PLAYING, "probing:browser_type", video)))


@router.get("/pieces/{number}", response_class=Response, responses={200: {"content": _PIECES}})
async def piece(
    video: PresentVideo,
    number: Annotated[int, Path(ge=0)],
    asked: Annotated[Sound, Query()],
    convert: Convert,
) -> Response:
    """That second of the video as fragmented MP4, upright and at most 720p.

    It plays by itself, keeps the video's own times, and joins its neighbours without a gap.
    The last piece takes in a remainder of less than half a second.
    """
    if video.facts.kind == "still":
        raise VireError(f"Video {video.id} is a still; ask for its `frame`.")
    if number > (last := last_piece(video.facts.duration)):
        raise NotFound(f"The last piece of video {video.id} is {last}.")
    made = await convert(
        PLAYING, "converting:piece", video, request_from(video, number, asked.track)
    )
    media_type, _, body = made.partition(b"\n")
    return Response(body, media_type=media_type.decode(), headers=_NOT_KEPT)


@router.get("/frame", response_class=Response, responses={200: {"content": {"image/png": {}}}})
async def frame(
    video: PresentVideo, asked: Annotated[Instant, Query()], convert: Convert
) -> Response:
    """The frame that is on show at `time`, upright and at most 720p."""
    image = await convert(PLAYING, "single:png", video, request_from(video, asked.time))
    return Response(image, media_type="image/png", headers=_NOT_KEPT)


@router.get("/frame-times")
async def frame_times(
    video: PresentVideo, asked: Annotated[Instant, Query()], convert: Convert
) -> FrameTimes:
    """Those within a second of `time`, and the nearest on either side of them."""
    times = await convert(PLAYING, "single:frame_times", video, request_from(video, asked.time))
    return FrameTimes(times=json.loads(times))
