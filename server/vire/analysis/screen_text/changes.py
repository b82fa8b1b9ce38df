"""Which rows of the picture hold strokes that have not been read yet."""

from collections.abc import Sequence

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box, merge_overlapping

FAINTEST_EDGE = 20
"""The least step in grey level that may be the side of a stroke."""
_BOLD_EDGE = 40
_CELL = 8
_WINDOW_CELLS = 4
_MARGIN = 16
# How many rising and how many falling edge pixels a window of 32 by 8 must have.
_FEW = 6
_MANY = 12


def edges_of(grey: np.ndarray) -> np.ndarray:
    """Signed steps from left to right. Upright strokes give them, however the text rolls."""
    return cv2.Sobel(grey, cv2.CV_16S, 1, 0, ksize=1)


class Changes:
    """Remembers each part of the picture as it was when the detector last saw it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._seen = np.zeros(size[::-1], np.int16)

    def unread(self, edges: np.ndarray, known: Sequence[Box]) -> list[Box]:
        """Bands across the picture with new strokes, moving or not."""
        new = _is_new(edges, self._seen, FAINTEST_EDGE)
        return _bands(new, edges, known, _FEW)

    def arrived(self, recent: Sequence[np.ndarray], known: Sequence[Box]) -> list[Box]:
        """Bands with bold strokes that came lately and now hold still, as captions do."""
        edges = recent[-1]
        steady = cv2.absdiff(edges, recent[-2]) * 4 < np.abs(edges)
        new = steady & _is_new(edges, self._seen, _BOLD_EDGE)
        if not _bands(new & _is_new(edges, recent[0], _BOLD_EDGE), edges, known, _MANY):
            return []
        return _bands(steady & _is_new(edges, self._seen, FAINTEST_EDGE), edges, known, _FEW)

    def mark_seen(self, edges: np.ndarray, band: Box) -> None:
        self._seen[band.pixels] = edges[band.pixels]

    def forget(self, box: Box) -> None:
        self._seen[box.pixels] = 0


def _is_new(edges: np.ndarray, before: np.ndarray, least: int) -> np.ndarray:
    """Edges that have at least doubled, which text does when it fades in too."""
    strength = np.abs(edges)
    return (strength >= least) & (before * np.sign(edges) * 2 < strength)


def _bands(new: np.ndarray, edges: np.ndarray, known: Sequence[Box], least: int) -> list[Box]:
    """A stroke has two sides, so rising and falling edges must both be there."""
    for box in known:
        new[box.pixels] = False
    counts = np.minimum(_count(new & (edges > 0)), _count(new & (edges < 0)))
    whole = Box.of(edges)
    rows = np.flatnonzero(counts.max(axis=1) >= least).tolist()
    bands = [Box(0, row * _CELL, whole.right, (row + 1) * _CELL) for row in rows]
    return merge_overlapping([band.grown(0, _MARGIN) & whole for band in bands])


def _count(marked: np.ndarray) -> np.ndarray:
    sums = cv2.integral(marked.view(np.uint8))[::_CELL, ::_CELL]
    rows = np.diff(sums, axis=0)
    return rows[:, _WINDOW_CELLS:] - rows[:, :-_WINDOW_CELLS]
