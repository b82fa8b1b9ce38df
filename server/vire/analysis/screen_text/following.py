"""Following a line from look to look by its edges, so that it is read only once."""

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.changes import FAINTEST_EDGE

_REACH = (24, 48)
"""How far a line may move between looks, across and down."""
_KEPT_IN_ALL = 0.8
_KEPT_IN_EACH_PIECE = 0.6


class Pattern:
    """The strongest edges of a line: its own strokes, more than the picture behind them."""

    def __init__(self, edges: np.ndarray, box: Box) -> None:
        patch = edges[box.pixels].astype(np.float32)
        strength = np.abs(patch)
        least = max(FAINTEST_EDGE / 2, float(np.percentile(strength, 97)) / 2)
        self._strokes = np.where(strength >= least, patch, 0)
        self._rows, self._columns = np.nonzero(self._strokes)
        self._values = patch[self._rows, self._columns]
        self._pieces = self._columns // max(6, box.height // 2)
        self._piece_sizes = np.bincount(self._pieces)

    def locate(self, edges: np.ndarray, box: Box) -> Box | None:
        """Where the line that was in `box` is now, unless it has gone or changed."""
        if not len(self._values):
            return None
        if self._is_at(edges, box):
            return box
        area = box.grown(*_REACH) & Box.of(edges)
        fit = cv2.matchTemplate(edges[area.pixels].astype(np.float32), self._strokes, cv2.TM_CCORR)
        x, y = cv2.minMaxLoc(fit)[3]
        moved = box.moved(area.left + x - box.left, area.top + y - box.top)
        return moved if self._is_at(edges, moved) else None

    def _is_at(self, edges: np.ndarray, box: Box) -> bool:
        """Judged in pieces of about a letter too, so that one changed word is noticed."""
        ratio = edges[box.top + self._rows, box.left + self._columns] / self._values
        kept = ratio > 0.3
        # A line that was read as it began to fade in is worth reading again.
        if kept.mean() < _KEPT_IN_ALL or ratio.mean() > 2.5:
            return False
        kept_by_piece = np.bincount(self._pieces, kept)
        return bool(np.all(kept_by_piece + 2 >= _KEPT_IN_EACH_PIECE * self._piece_sizes))
