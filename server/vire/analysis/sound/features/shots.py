"""Each shot's frames with those around it, from a stream of which only a minute or two is held."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vire.analysis.sound.features.frames import NOTHING, PER_SECOND, silent_frames
from vire.analysis.sound.features.measuring import measure
from vire.analysis.sound.features.rows import WIDTH, quantise
from vire.analysis.sound.features.stretch import Stretch

_AROUND = round(6 * PER_SECOND)
_SHORTEST = 2.0

Block = tuple[int, np.ndarray]
"""The number of the first frame, and the frames."""


@dataclass(frozen=True)
class ShotSound:
    around: np.ndarray
    """The shot's frames, and some seconds more on each side."""
    own: slice

    @cached_property
    def loudest(self) -> float:
        return float(self.around["level"][self.own].max())

    @property
    def is_silent(self) -> bool:
        return self.loudest <= NOTHING

    @cached_property
    def stretch(self) -> Stretch:
        """The shot, widened if it is too short to judge. A silent shot has none."""
        return self.widened(_SHORTEST)

    def widened(self, seconds: float) -> Stretch:
        margin = max(0, round(seconds * PER_SECOND) - (self.own.stop - self.own.start)) // 2
        return Stretch(self.around[max(0, self.own.start - margin) : self.own.stop + margin])

    @cached_property
    def row(self) -> np.ndarray:
        return np.zeros(WIDTH, np.uint8) if self.is_silent else quantise(measure(self.stretch))


def shot_sounds(
    blocks: Iterable[Block], spans: Iterable[tuple[float, float]]
) -> Iterator[ShotSound]:
    """Both come in order of time, the spans in seconds. What no block covers is silent."""
    stream = iter(blocks)
    held: list[Block] = []
    reached = 0
    for start, end in spans:
        # A frame hears a little past its step, so those at a cut are left to neither shot.
        own = max(1, int(end * PER_SECOND) - int(start * PER_SECOND) - 3)
        first = int(start * PER_SECOND) + 1 - _AROUND
        last = first + own + 2 * _AROUND
        while reached < last and (block := next(stream, None)):
            reached = block[0] + len(block[1])
            held = [each for each in [*held, block] if each[0] + len(each[1]) > first]
        yield ShotSound(_window(held, first, last), slice(_AROUND, _AROUND + own))


def _window(blocks: list[Block], first: int, last: int) -> np.ndarray:
    window = silent_frames(last - first)
    for start, frames in blocks:
        low, high = max(first, start), min(last, start + len(frames))
        if low < high:
            window[low - first : high - first] = frames[low - start : high - start]
    return window
