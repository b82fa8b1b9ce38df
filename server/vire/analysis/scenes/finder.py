"""The default way to group shots into scenes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

WINDOW = 5


def find_scenes(colour: ArrayLike, semantic: ArrayLike) -> NDArray[np.intp]:
    """The index of each scene's first shot, given two arrays with a row per shot."""
    rows = np.hstack([_unit_rows(colour), _unit_rows(semantic)])
    if len(rows) < 2 * WINDOW:
        return np.arange(min(len(rows), 1))
    windows = np.lib.stride_tricks.sliding_window_view
    means = windows(rows, WINDOW, axis=0).mean(axis=2)
    novelty = np.square(means[WINDOW:] - means[:-WINDOW]).sum(axis=1)
    highest = windows(np.pad(novelty, 3), 7).max(axis=1)
    peaks = np.flatnonzero((novelty == highest) & (novelty > novelty.mean()))
    return np.concatenate([[0], peaks + WINDOW])


def _unit_rows(features: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(features, np.float64)
    rows = rows - rows.sum(axis=0) / max(len(rows), 1)
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-30)
