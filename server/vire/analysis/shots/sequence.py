"""The list of shots, built from transitions as they are found."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass

SHORTEST_SHOT = 0.07
"""Seconds. Only a video that is itself shorter has a shorter shot."""
_SHORTEST_BLANK_SHOT = 0.8
# Frames between shots cannot be searched, so endless effects must count as a shot.
_LONGEST_GAP = 6.0


@dataclass(frozen=True)
class Shot:
    start: float
    end: float
    first_frame: int
    last_frame: int
    transition: str | None = None
    """What leads into it: cut, dissolve, fade or wipe. None for the first shot."""


class ShotSequence:
    """Anything too brief to be a shot joins the transitions around it into one.

    At the start of the video, or between two cuts, it joins the next shot instead.
    """

    def __init__(self) -> None:
        self.times = array("d")
        self.blank = bytearray()
        """For each frame, whether it is plain black, white or grey."""
        self.first = 0
        """The first frame of the shot in progress."""
        self._kind: str | None = None
        self._shots: list[Shot] = []

    def add_transition(self, kind: str, old_last: int, new_first: int) -> None:
        if self.is_shot(old_last):
            self._shots.append(self._shot(old_last))
        elif not self._shots or self.times[new_first] - self._shots[-1].end > _LONGEST_GAP:
            return
        elif self._is_blank(old_last):
            kind = "fade"
        elif kind == "cut":
            if self._kind == "cut":
                return
            kind = self._kind or kind
        self.first, self._kind = new_first, kind

    def is_shot(self, last: int) -> bool:
        """Whether the shot in progress would stand if it ended with this frame."""
        length = self.times[last + 1] - self.times[self.first]
        return length >= _SHORTEST_BLANK_SHOT or (
            length >= SHORTEST_SHOT and not self._is_blank(last)
        )

    def shot_of(self, frame: int) -> int | None:
        if frame >= self.first:
            return len(self._shots)
        number = bisect_right(self._shots, frame, key=lambda shot: shot.first_frame) - 1
        return number if frame <= self._shots[number].last_frame else None

    def finish(self, end: float, settled: int) -> list[Shot]:
        """All the shots. The `settled` leading frames keep the shot that they were given."""
        last = len(self.times) - 1
        self.times.append(end)
        if self._shots and not self.is_shot(last):
            if self._shots[-1].last_frame + 1 >= settled:
                previous = self._shots.pop()
                self.first, self._kind = previous.first_frame, previous.transition
            else:
                self.first = min(self.first, settled)
        return [*self._shots, self._shot(last)]

    def _shot(self, last: int) -> Shot:
        return Shot(self.times[self.first], self.times[last + 1], self.first, last, self._kind)

    def _is_blank(self, last: int) -> bool:
        return all(self.blank[self.first : last + 1])
