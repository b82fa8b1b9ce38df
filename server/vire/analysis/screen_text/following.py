"""Following a line from look to look by its edges, so that it is read only once."""

from dataclasses import dataclass

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.changes import FAINTEST_EDGE

Step = tuple[int, int]
"""A move between two looks, across and down."""
STILL: Step = (0, 0)

_REACH = (32, 48)
_SWERVE = (3, 3)
# Shares of a line's edges that must be found again. Other text in its place keeps about a third.
_RECOGNISABLE = 0.6
_WHOLE = 0.8


class Pattern:
    """The strongest edges of a line: its own strokes, more than the picture behind them."""

    def __init__(self, edges: np.ndarray, box: Box) -> None:
        patch = edges[box.pixels].astype(np.float32)
        strength = np.abs(patch)
        least = max(FAINTEST_EDGE / 2, float(np.percentile(strength, 97)) / 2)
        self._strokes = np.where(strength >= least, patch, 0)
        self._rows, self._columns = np.nonzero(self._strokes)
        self._values = patch[self._rows, self._columns]
        self._letters = self._columns // max(6, box.height // 2)
        self._letter_sizes = np.bincount(self._letters)

    def best_place(self, edges: np.ndarray, box: Box, reach: Step) -> Box | None:
        area = box.grown(*reach) & Box.of(edges)
        if area.width < box.width or area.height < box.height:
            return None
        fit = cv2.matchTemplate(edges[area.pixels].astype(np.float32), self._strokes, cv2.TM_CCORR)
        x, y = cv2.minMaxLoc(fit)[3]
        return box.moved(area.left + x - box.left, area.top + y - box.top)

    def share_kept(self, edges: np.ndarray, box: Box) -> float:
        return float(np.mean(self._gains(edges, box) > 0.3)) if len(self._values) else 0.0

    def is_unchanged(self, edges: np.ndarray, box: Box) -> bool:
        """No letter has gone, and it is not much clearer than when it was read."""
        gains = self._gains(edges, box)
        kept = np.bincount(self._letters, gains > 0.3)
        letters_kept = np.all(kept + 2 >= _RECOGNISABLE * self._letter_sizes)
        return bool(letters_kept and kept.sum() >= _WHOLE * len(gains) and gains.mean() < 2.5)

    def _gains(self, edges: np.ndarray, box: Box) -> np.ndarray:
        return edges[box.top + self._rows, box.left + self._columns] / self._values


@dataclass(frozen=True, slots=True)
class Trail:
    """Where a line is at one look, and how it got there."""

    pattern: Pattern
    box: Box
    step: Step | None = None
    """None until it has been seen twice."""
    is_intact: bool = True
    """False if it is still there but may read differently."""

    def advanced(self, edges: np.ndarray, drift: Step) -> "Trail | None":
        """The trail one look on, unless the line has gone. `drift` is how other lines move."""
        for step, reach, least in self._guesses(drift):
            box = self.box.moved(*step)
            place = box if reach == STILL else self.pattern.best_place(edges, box, reach)
            if place and self.pattern.share_kept(edges, place) >= least:
                return self._arrived(edges, place)
        return None

    def _guesses(self, drift: Step) -> list[tuple[Step, Step, float]]:
        """A moving line keeps its course, or it would leap to a like name further down."""
        if self.step and max(map(abs, self.step)) > max(_SWERVE):
            return [(self.step, _SWERVE, _RECOGNISABLE)]
        nearby = [(step, _SWERVE, _RECOGNISABLE) for step in dict.fromkeys([drift, STILL])]
        return [(STILL, STILL, _WHOLE), *nearby, (STILL, _REACH, (_RECOGNISABLE + _WHOLE) / 2)]

    def _arrived(self, edges: np.ndarray, place: Box) -> "Trail":
        step = place.left - self.box.left, place.top - self.box.top
        # Text that rolls does not change, though moving by parts of a pixel wears its edges.
        is_rolling = abs(step[1]) > 1
        return Trail(
            self.pattern, place, step, is_rolling or self.pattern.is_unchanged(edges, place)
        )


def opposite(step: Step) -> Step:
    return -step[0], -step[1]
