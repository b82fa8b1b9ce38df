"""Opening a media file: read-only, and without following anything it refers to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer

from vire.errors import VireError

# FFmpeg renders text files as pictures and reads some subtitle formats as containers.
_TEXT_FORMATS = frozenset({"tty", "bin", "xbin", "adf", "idf"})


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
