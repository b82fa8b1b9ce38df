"""The one frame that is on show at a given time."""

from contextlib import closing
from pathlib import Path

import av

from vire.media.container import MediaError, largest_picture, open_container
from vire.media.display import Display
from vire.media.streaming.request import Request
from vire.media.streaming.seeking import frames_from

# Times that were rounded on their way must not fall into the frame before.
_ROUNDING = 0.0005


def frame_at(path: Path, request: Request) -> tuple[av.VideoFrame, Display]:
    with open_container(path) as container:
        if (stream := largest_picture(container)) is None:
            raise MediaError("it has sound but no picture")
        index, pixel_aspect = stream.index, stream.sample_aspect_ratio
    shown = None
    with closing(frames_from(path, index, request)) as frames:
        for time, frame in frames:
            if shown and time > _ROUNDING:
                break
            shown = frame
    if shown is None:
        raise MediaError("none of its frames can be decoded")
    return shown, Display.of(shown, pixel_aspect)
