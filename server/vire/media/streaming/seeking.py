"""One stream's frames from a given time on, timed as indexing timed them."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain, dropwhile
from pathlib import Path
from typing import Any, cast

import av
from av.container import InputContainer
from av.format import Flags
from av.stream import Discard

from vire.media.clock import Clock
from vire.media.container import open_container
from vire.media.streaming.request import Request

# In a file without an index, a seek can land after the keyframe that the target depends on.
_LEADS = (0.0, 1.0, 4.0, 16.0, 64.0)
_DURATIONS_AGREE = 5.0


def frames_from(
    path: Path, index: int, request: Request
) -> Generator[tuple[float, Any], None, None]:
    """(Seconds from `request.start`, frame), beginning at or before zero if the stream does."""
    zero = request.origin + request.start
    for lead in (lead for lead in _LEADS if lead < request.start):
        with open_container(path) as container:
            if not _seek(container, index, zero - lead, request.duration):
                break
            packets = dropwhile(lambda p: not p.is_keyframe, _packets(container, index))
            frames = dropwhile(lambda frame: frame.time is None, _decoded(packets))
            first = next(frames, None)
            if first is not None and first.time <= zero:
                yield from _timed(container, chain([first], frames), zero)
                return
    with open_container(path) as container:
        yield from _timed(container, _decoded(_packets(container, index)), zero)


def _may_jump(container: InputContainer) -> bool:
    return bool(container.format.flags & cast(int, Flags.ts_discont.value))


def _seek(container: InputContainer, index: int, timestamp: float, duration: float) -> bool:
    stated = (container.duration or 0) / av.time_base
    # In recordings that were joined, timestamps do not say how far into the file a frame is.
    if _may_jump(container) and abs(stated - duration) > _DURATIONS_AGREE:
        return False
    stream = container.streams[index]
    try:
        container.seek(round(timestamp / (stream.time_base or 1)), stream=stream)
    except av.FFmpegError:
        return False
    return True


def _packets(container: InputContainer, index: int) -> Iterator[av.Packet]:
    for other in container.streams:
        if other.index != index:
            other.discard = Discard.all
    stream = container.streams[index]
    stream.codec_context.thread_type = "AUTO"
    with suppress(av.InvalidDataError, av.EOFError):
        yield from container.demux(stream)


def _decoded(packets: Iterator[av.Packet]) -> Iterator[Any]:
    for packet in packets:
        with suppress(av.FFmpegError):
            yield from packet.decode()


def _timed(
    container: InputContainer, frames: Iterator[Any], zero: float
) -> Iterator[tuple[float, Any]]:
    clock = Clock(usual_step=0.04, may_jump=_may_jump(container))
    for frame in frames:
        if isinstance(frame, av.AudioFrame):
            length = frame.samples / frame.sample_rate
        else:
            length = float(frame.duration * (frame.time_base or 0))
        time = clock.tick(frame.time, length)
        yield time + clock.origin - zero, frame
