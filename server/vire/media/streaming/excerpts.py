"""A short range as a small file of its own, which begins at zero and names no source."""

import math
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from vire.media.container import MediaError, largest_picture, open_container
from vire.media.examples import LONGEST_CLIP
from vire.media.rendering.encoding import carry_out
from vire.media.rendering.plan import Film, Job, Piece
from vire.media.streaming.request import Request
from vire.media.streaming.single import frame_at
from vire.media.transparency import opaque
from vire.media.video import open_video

_LONGEST_SIDE_OF_CLIP, _LONGEST_SIDE_OF_IMAGE = 854, 1280
_USUAL_RATE, _FASTEST = Fraction(25), 60


def excerpt(path: Path, request: Request, end: float | None) -> bytes:
    """A JPEG of a still, or else an MP4 from `request.start`, no longer than an example may be."""
    if request.kind == "still":
        image = opaque(*frame_at(path, replace(request, start=0)), _LONGEST_SIDE_OF_IMAGE)
        return cv2.imencode(".jpg", image[..., ::-1])[1].tobytes()
    with open_container(path) as container:
        picture, heard = largest_picture(container), bool(container.streams.audio)
        rate = (picture and picture.guessed_rate) or _USUAL_RATE
    rate, size = rate if rate <= _FASTEST else _USUAL_RATE, None
    if request.kind == "video":
        height, width = opaque(*frame_at(path, request), _LONGEST_SIDE_OF_CLIP).shape[:2]
        size = max(2, width // 2 * 2), max(2, height // 2 * 2)
    start = request.start
    end = min(math.inf if end is None else end, request.duration, start + LONGEST_CLIP)
    frames = max(1, round((end - start) * rate))
    piece = Piece(path, request.kind, request.origin, request.duration, start, end, frames)
    film = Film("excerpt.mp4", [piece], rate, size, "stereo" if heard else "none")
    with TemporaryDirectory(prefix="vire-") as folder:
        carry_out(Job([film], Path(folder)), lambda _: None)
        return (Path(folder) / film.name).read_bytes()


def excerpt_from_outside(path: Path, start: float, end: float | None) -> bytes:
    """Of a video that has not been indexed."""
    with open_video(path) as video:
        for frame in video.frames():
            if video.stated_duration or frame.time > start + LONGEST_CLIP:
                break
        duration = video.stated_duration or video.duration
        request = Request("video", video.origin, duration, start)
    if start >= duration:
        raise MediaError(f"it ends after {duration:.1f} seconds, before the example begins")
    return excerpt(path, request, end)
