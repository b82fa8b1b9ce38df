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
_MOST_CHANGED = 0.5
"""The share of one letter's edges that noise and the picture behind may alter."""


class Pattern:
    """The strongest edges of a line: its own strokes, more than the picture behind them."""

    def __init__(self, edges: np.ndarray, box: Box) -> None:
        # An outline has margins, where every edge belongs to the picture behind.
        self._margin = min(box.height, box.width) // 4
        self._edges = self._core(edges, box).astype(np.float32)
        strength = np.abs(self._edges)
        self._least = max(FAINTEST_EDGE / 2, float(np.percentile(strength, 95)) / 2)
        self._is_stroke = strength >= self._least
        self._letter_width = max(6, box.height // 2)
        self._letter_weight = self._per_letter(strength).mean() + 1
        sizes = self._per_letter(self._is_stroke)
        self._tolerance = _MOST_CHANGED * np.maximum(sizes, sizes.mean()) + 1

    def best_place(self, edges: np.ndarray, box: Box, reach: Step) -> Box | None:
        area = box.grown(*reach) & Box.of(edges)
        if area.width < box.width or area.height < box.height:
            return None
        searched = self._core(edges, area).astype(np.float32)
        fit = cv2.matchTemplate(searched, self._edges * self._is_stroke, cv2.TM_CCORR)
        x, y = cv2.minMaxLoc(fit)[3]
        return box.moved(area.left + x - box.left, area.top + y - box.top)

    def share_kept(self, edges: np.ndarray, box: Box) -> float:
        kept = self._is_stroke & _is_echoed(self._edges, self._core(edges, box))
        return float(np.count_nonzero(kept) / max(1, int(np.count_nonzero(self._is_stroke))))

    def is_unchanged(self, edges: np.ndarray, box: Box) -> bool:
        """No letter has lost or gained strokes, nor grown much clearer, as in a fade."""
        now = self._core(edges, box).astype(np.float32)
        # Where nothing else stirs, the little that turns a 0 into an 8 stands out.
        stir = self._per_letter(np.abs(now - self._edges)) / self._letter_weight
        if stir.max() > 0.2 + 8 * np.median(stir):
            return False
        lost = self._is_stroke & ~_is_echoed(self._edges, now)
        gained = (np.abs(now) >= self._least) & ~_is_echoed(now, self._edges)
        return bool(np.all(self._per_letter(lost | gained) <= self._tolerance))

    def _core(self, edges: np.ndarray, box: Box) -> np.ndarray:
        return edges[box.grown(-self._margin, -self._margin).pixels]

    def _per_letter(self, marked: np.ndarray) -> np.ndarray:
        return np.convolve(marked.sum(axis=0), np.ones(self._letter_width))


def _is_echoed(edges: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Where `other` steps the same way, if perhaps more faintly."""
    return edges * other > 0.3 * edges * edges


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
