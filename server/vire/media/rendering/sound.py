"""Which of a file's sound goes into which track of a film."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from av.container import InputContainer

from vire.media.rendering.inspecting import sound_streams
from vire.media.streaming.request import Request
from vire.media.streaming.samples import RATE, unbroken
from vire.media.streaming.seeking import frames_from

# Compressed sound is right only a few packets after a seek.
_LEAD = RATE // 4
_BLOCK = RATE // 10


@dataclass(frozen=True)
class Track:
    layout: str
    taps: list[tuple[int, int | None]]
    """The stream's index and a channel; without one, all of them mixed to two."""

    @property
    def channels(self) -> int:
        return {"mono": 1, "stereo": 2, "5.1": 6}[self.layout]


SILENCE = Track("stereo", [])


def as_stereo(container: InputContainer) -> Track:
    """The first stream. Cameras and broadcasters store left and right as two mono streams."""
    streams = sound_streams(container)
    if [stream.codec_context.channels for stream in streams[:2]] == [1, 1]:
        return Track("stereo", [(stream.index, 0) for stream in streams[:2]])
    if streams and streams[0].codec_context.channels == 1:
        return Track("stereo", [(streams[0].index, 0)] * 2)
    return Track("stereo", [(streams[0].index, None)]) if streams else SILENCE


def every_track(container: InputContainer) -> Iterator[Track]:
    """Channels that are neither stereo nor 5.1 are separate microphones, and stay apart."""
    for stream in sound_streams(container):
        codec = stream.codec_context
        taps: list[tuple[int, int | None]] = [(stream.index, n) for n in range(codec.channels)]
        if codec.channels == 2:
            yield Track("stereo", [(stream.index, None)])
        elif codec.layout.name.startswith("5.1") and codec.channels == 6:
            yield Track("5.1", taps)
        else:
            yield from (Track("mono", [tap]) for tap in taps)


def samples_of(file: Path, track: Track, request: Request, count: int) -> Iterator[np.ndarray]:
    """Exactly `count` rows from `request.start`, in blocks; silence where there is no sound."""
    taps = [_Tap(file, *tap, request) for tap in track.taps]
    for done in range(0, count, _BLOCK):
        length = min(_BLOCK, count - done)
        columns = [tap.take(length) for tap in taps]
        yield np.hstack(columns) if columns else np.zeros((length, track.channels), np.float32)


class _Tap:
    def __init__(self, file: Path, index: int, channel: int | None, request: Request) -> None:
        early = Request(
            request.kind, request.origin, request.duration, request.start - _LEAD / RATE
        )
        self._pieces = unbroken(frames_from(file, index, early), channel, _LEAD)
        self._width = 2 if channel is None else 1
        self._held = np.zeros((0, 2), np.float32)

    def take(self, count: int) -> np.ndarray:
        while len(self._held) < count:
            self._held = np.concatenate([self._held, next(self._pieces)])
        taken, self._held = self._held[:count], self._held[count:]
        return taken[:, : self._width]
