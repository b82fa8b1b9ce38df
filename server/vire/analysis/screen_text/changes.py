"""Which rows of the picture hold strokes that have not been read yet."""

from collections.abc import Sequence

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box, merge_overlapping

FAINTEST_EDGE = 20
"""The least step in grey level that may be the side of a stroke."""
_BOLDEST_EDGE = 80
_CELL = 8
_WINDOW = (12, 2)
_MARGIN = 16
# Evidence is the contrast of strokes, summed over a window of cells. A small bold letter
# has a stroke and a half, six rows high.
_LETTER = 9 * _BOLDEST_EDGE
_SOME_TEXT = 2 * _LETTER
_A_CAPTION = 6 * _LETTER


def edges_of(grey: np.ndarray) -> np.ndarray:
    """Signed steps from left to right. Upright strokes give them, however the text rolls."""
    return cv2.Sobel(grey, cv2.CV_16S, 1, 0, ksize=1)


class Changes:
    """Remembers each part of the picture as it was when the detector last saw it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._seen = np.zeros(size[::-1], np.int16)

    def unread(self, edges: np.ndarray, known: Sequence[Box]) -> list[Box]:
        """Bands across the picture with new strokes, moving or not."""
        return _bands(_evidence(self._unread_strokes(edges, known)) >= _SOME_TEXT, edges)

    def arrived(self, recent: Sequence[np.ndarray], known: Sequence[Box]) -> list[Box]:
        """Bands where many strokes came lately and now hold still, as captions do."""
        edges = recent[-1]
        is_steady = np.abs(edges - recent[-2]) * 4 < np.abs(edges)
        unread = self._unread_strokes(edges, known)
        steady = unread * is_steady
        evidence = _evidence(steady * _is_new(edges, recent[0]))
        if evidence.max() < _A_CAPTION:
            return []
        # In a busy picture that moves, many strokes fall on others by chance.
        captions = _bands(evidence >= np.maximum(_A_CAPTION, _evidence(unread) / 2), edges)
        bands = _bands(_evidence(steady) >= _SOME_TEXT, edges)
        return [band for band in bands if any((band & caption).area for caption in captions)]

    def mark_seen(self, edges: np.ndarray, band: Box) -> None:
        self._seen[band.pixels] = edges[band.pixels]

    def forget(self, box: Box) -> None:
        self._seen[box.pixels] = 0

    def _unread_strokes(self, edges: np.ndarray, known: Sequence[Box]) -> np.ndarray:
        """New edges, thinned to their crests so that a blurred one counts once."""
        strength = np.abs(edges)
        kept = (strength >= FAINTEST_EDGE) & _is_new(edges, self._seen)
        slope = np.diff(edges, axis=1) > 0
        kept[:, 1:-1] &= slope[:, :-1] != slope[:, 1:]
        for box in known:
            kept[box.pixels] = False
        return edges * kept


def _is_new(edges: np.ndarray, before: np.ndarray) -> np.ndarray:
    """Edges that have turned or at least doubled, which text does when it fades in too."""
    return (np.abs(before) * 2 < np.abs(edges)) | ((before ^ edges) < 0)


def _bands(windows: np.ndarray, edges: np.ndarray) -> list[Box]:
    whole = Box.of(edges)
    rows = np.flatnonzero(windows.any(axis=1)).tolist()
    bands = [Box(0, row * _CELL, whole.right, (row + _WINDOW[1]) * _CELL) for row in rows]
    bands = merge_overlapping([band.grown(0, _MARGIN) for band in bands])
    # The detector takes multiples of 32 rows, so the rest may as well be picture.
    return merge_overlapping([band.grown(0, -band.height % 32 // 2) & whole for band in bands])


def _evidence(strokes: np.ndarray) -> np.ndarray:
    """A stroke has two sides, so rising and falling edges must both be there."""
    return np.minimum(_window_sums(strokes), _window_sums(-strokes))


def _window_sums(strokes: np.ndarray) -> np.ndarray:
    rising = np.clip(strokes, 0, _BOLDEST_EDGE).astype(np.uint8)
    sums = cv2.integral(rising)[::_CELL, ::_CELL]
    across, down = min(_WINDOW[0], sums.shape[1] - 1), _WINDOW[1]
    rows = sums[down:] - sums[:-down]
    return rows[:, across:] - rows[:, :-across]
