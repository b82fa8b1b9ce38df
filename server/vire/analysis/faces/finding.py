"""Likely faces in a picture: the cascade at every size, and its windows grouped."""

import cv2
import numpy as np

from vire.analysis.faces.cascade import WINDOW, Cascade, depths
from vire.analysis.kernel import kernel

_GROWTH = 1.2
# Close-ups are often cut off at the brow or the chin.
_MARGIN = 4
# Turned and tilted heads fail the last stages, but many windows on them get far.
_FIRST_COUNTED = 12


def find_faces(cascade: Cascade, grey: np.ndarray, step: int = 2) -> np.ndarray:
    """Rows of x and y of the middle, size and support, the best supported first.

    A window that passes every stage adds 1 to the support (a quarter, with a `step` of 1), and
    half as much for each stage that it falls short. Most rows are therefore weak, and no faces.
    """
    windows, level, scale = [np.empty((0, 4))], grey, 1.0
    while min(level.shape) + 2 * _MARGIN >= WINDOW:
        windows.append(_windows(cascade, level, step) * (scale, scale, scale, 1))
        scale *= _GROWTH
        level = cv2.resize(level, [round(side / scale) for side in grey.shape[::-1]])
    return _best_first(_group(_best_first(np.concatenate(windows))))


def _windows(cascade: Cascade, level: np.ndarray, step: int) -> np.ndarray:
    padded = cv2.copyMakeBorder(level, _MARGIN, _MARGIN, _MARGIN, _MARGIN, cv2.BORDER_REPLICATE)
    passed = depths(cascade, padded, step)
    rows, columns = np.nonzero(passed >= _FIRST_COUNTED)
    found = np.full((len(rows), 4), float(WINDOW))
    found[:, :2] = np.column_stack([columns, rows]) * step + WINDOW / 2 - _MARGIN
    found[:, 3] = step**2 / 4 * 0.5 ** (len(cascade.thresholds) - passed[rows, columns])
    return found


def _best_first(found: np.ndarray) -> np.ndarray:
    return found[np.argsort(-found[:, 3], kind="stable")]


@kernel
def _group(windows: np.ndarray) -> np.ndarray:
    """Each window joins the first group that lies where it does, and moves it a little."""
    groups, count = np.empty_like(windows), 0
    for window in windows:
        for group in groups[:count]:
            apart = max(abs(window[0] - group[0]), abs(window[1] - group[1]))
            ratio = window[2] / group[2]
            if apart < 0.3 * max(window[2], group[2]) and 0.6 < ratio < 1 / 0.6:
                group[3] += window[3]
                group[:3] += (window[:3] - group[:3]) * (window[3] / group[3])
                break
        else:
            groups[count] = window
            count += 1
    return groups[:count]
