"""Frames in, shots out, in one pass."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

VERSION = "1"
SHORTEST_SHOT = 0.1
"""Seconds. Only a video that is itself shorter has a shorter shot."""


@dataclass(frozen=True)
class Shot:
    start: float
    end: float
    first_frame: int
    last_frame: int


class ShotDetector:
    def __init__(self) -> None:
        self.settled = 0
        """The number of leading frames whose shot is known for good."""
        self._firsts: list[int] = []
        self._starts: list[float] = []
        self._previous: np.ndarray | None = None
        self._change = 0.0

    def push(self, time: float, miniature: np.ndarray) -> None:
        picture = miniature.astype(np.int16)
        change = 255.0 if self._previous is None else np.abs(picture - self._previous).mean()
        long_enough = not self._starts or time - self._starts[-1] > 2 * SHORTEST_SHOT
        if change > 6 + 2.5 * self._change and long_enough:
            self._firsts.append(self.settled)
            self._starts.append(time)
        self._change = 0.0 if self._previous is None else change
        self._previous = picture
        self.settled += 1

    def shot_of(self, frame: int) -> int | None:
        """The number of a settled frame's shot; None within a gradual transition."""
        return bisect_right(self._firsts, frame) - 1

    def finish(self, end: float) -> list[Shot]:
        """Settle the remaining frames, the last of which is shown until `end`."""
        ends, nexts = [*self._starts[1:], end], [*self._firsts[1:], self.settled]
        rows = zip(self._starts, ends, self._firsts, nexts, strict=True)
        return [Shot(start, stop, first, after - 1) for start, stop, first, after in rows]
