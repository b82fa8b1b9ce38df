"""Timestamps in the order in which frames are shown."""

import heapq
from collections import deque
from collections.abc import Iterator
from itertools import chain
from typing import Any

from av.container import InputContainer

_MOST_REORDERED = 8


def in_showing_order(container: InputContainer, frames: Iterator[Any]) -> Iterator[Any]:
    return _restamped(frames) if container.format.name == "avi" else frames


def _restamped(frames: Iterator[Any]) -> Iterator[Any]:
    """AVI stamps H.264 in decoding order, so each frame is given the earliest stamp left."""
    waiting: deque[Any] = deque()
    stamps: list[int] = []
    for frame in chain(frames, [None]):
        if frame is not None:
            waiting.append(frame)
            if frame.pts is not None:
                heapq.heappush(stamps, frame.pts)
        while len(waiting) > (0 if frame is None else _MOST_REORDERED):
            if waiting[0].pts is not None:
                waiting[0].pts = heapq.heappop(stamps)
            yield waiting.popleft()
