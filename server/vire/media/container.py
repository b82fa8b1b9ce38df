"""Opening a media file: read-only, and without following anything it refers to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from vire.errors import VireError

# FFmpeg renders text files as pictures and reads some subtitle formats as containers.
_TEXT_FORMATS = frozenset({"tty", "bin", "xbin", "adf", "idf"})
# Cover art is not video, and a tile of a HEIF picture is not the picture.
_NOT_THE_PICTURE = Disposition.attached_pic | Disposition.dependent


class MediaError(VireError):
    """A file that cannot be read, with the cause."""


class NotMedia(MediaError):
    """A file in which FFmpeg finds neither picture nor sound."""


@contextmanager
def open_container(path: Path) -> Iterator[InputContainer]:
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise NotMedia("the file is empty")
            with _demuxer(file) as container:
                if container.format.name in _TEXT_FORMATS:
                    raise NotMedia("it holds text, not picture or sound")
                yield container
    except (av.FFmpegError, OSError) as error:
        raise MediaError(f"it cannot be read: {error.strerror or error}") from error


def _demuxer(file: object) -> InputContainer:
    # With no protocol allowed, a playlist can open neither other files nor connections.
    try:
        return av.open(
            file, "r", container_options={"protocol_whitelist": "none"}, metadata_errors="replace"
        )
    except av.FFmpegError as error:
        raise NotMedia(f"FFmpeg cannot open it: {error.strerror}") from error


def largest_picture(container: InputContainer) -> av.VideoStream | None:
    def area(stream: av.VideoStream) -> int:
        codec = stream.codec_context
        return codec.width * codec.height if codec else 0

    pictures = [s for s in container.streams.video if not s.disposition & _NOT_THE_PICTURE]
    return max(pictures, key=area, default=None)
