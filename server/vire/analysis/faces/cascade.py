"""A boosted cascade of multi-block local binary patterns (Liao and others, 2007).

The first stages, which every window meets, run over whole planes in vector instructions.
The few windows that pass them go on as a list.
"""

from typing import NamedTuple

import cv2
import numpy as np

from vire.analysis.kernel import kernel

WINDOW = 24
_DENSE_STAGES = 2


class Cascade(NamedTuple):
    cells: np.ndarray
    """For each test: x, y, width and height of the first of its 3 x 3 cells."""
    votes: np.ndarray
    """For each test, a vote for each of the 256 patterns."""
    bounds: np.ndarray
    """Where each stage's tests start, and where the last stage's end."""
    thresholds: np.ndarray


def depths(cascade: Cascade, grey: np.ndarray, step: int) -> np.ndarray:
    """How many stages each window passes. Windows start at every `step`th row and column."""
    # Sums may wrap round: a cell's own sum fits in 16 bits, so differences are still right.
    integral = cv2.integral(grey)
    rows, columns = (-(-side // step) for side in integral.shape)
    # With a plane for each phase of the step, neighbouring windows read neighbouring values.
    planes = np.zeros((step, step, rows + 1, columns), np.uint16)
    for y, x in np.ndindex(step, step):
        phase = integral[y::step, x::step]
        planes[y, x, : phase.shape[0], : phase.shape[1]] = phase
    down, across = (max(0, (side - WINDOW) // step + 1) for side in grey.shape)
    if not (down and across):
        return np.zeros((down, across), np.uint8)
    sums, corners = planes.ravel(), _corners(cascade.cells, step, rows + 1, columns)
    passed = _scan_all(cascade, sums, corners, down * columns).reshape(down, columns)
    passed[:, across:] = 0  # these windows run over the edge and into the next row
    _scan_on(cascade, sums, corners, passed.ravel())
    return passed[:, :across]


@kernel
def _corners(cells: np.ndarray, step: int, rows: int, columns: int) -> np.ndarray:
    """Where the first window finds the 4 x 4 corners of each test's cells."""
    corners = np.empty((len(cells), 16), np.uint64)
    for test in range(len(cells)):
        for corner in range(16):
            x = cells[test, 0] + corner % 4 * cells[test, 2]
            y = cells[test, 1] + corner // 4 * cells[test, 3]
            plane = y % step * step + x % step
            corners[test, corner] = (plane * rows + y // step) * columns + x // step
    return corners


@kernel
def _scan_all(cascade: Cascade, sums: np.ndarray, corners: np.ndarray, count: int) -> np.ndarray:
    """How many of the first stages each of `count` windows passes."""
    passed, patterns = np.zeros(count, np.uint8), np.empty(count, np.uint8)
    for stage in range(_DENSE_STAGES):
        totals, threshold = np.zeros(count, np.float32), cascade.thresholds[stage]
        for test in range(cascade.bounds[stage], cascade.bounds[stage + 1]):
            at, vote = _sixteen(corners[test]), cascade.votes[test]
            for i in range(count):
                patterns[i] = _pattern(sums, at, np.uint64(i))
            for i in range(count):
                totals[i] += vote[patterns[i]]
        for i in range(count):
            passed[i] += (passed[i] == stage) & (totals[i] >= threshold)
    return passed


@kernel
def _scan_on(cascade: Cascade, sums: np.ndarray, corners: np.ndarray, passed: np.ndarray) -> None:
    """Adds the later stages, for the windows that have passed all so far."""
    alive = np.flatnonzero(passed == _DENSE_STAGES).astype(np.uint64)
    count = len(alive)
    for stage in range(_DENSE_STAGES, len(cascade.thresholds)):
        totals = np.zeros(count, np.float32)
        for test in range(cascade.bounds[stage], cascade.bounds[stage + 1]):
            at, vote = _sixteen(corners[test]), cascade.votes[test]
            for i in range(count):
                totals[i] += vote[_pattern(sums, at, alive[i])]
        count = 0
        for i in range(len(totals)):
            passes = totals[i] >= cascade.thresholds[stage]
            passed[alive[i]] += passes
            alive[count] = alive[i]
            count += passes


@kernel
def _sixteen(c: np.ndarray) -> tuple[np.uint64, ...]:
    """As a tuple they stay in registers, and the compiler knows that no loop changes them."""
    top = c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]
    return top + (c[8], c[9], c[10], c[11], c[12], c[13], c[14], c[15])  # noqa: RUF005


@kernel
def _pattern(sums: np.ndarray, at: tuple[np.uint64, ...], window: np.uint64) -> np.uint8:
    """A bit for each outer cell that is as bright as the middle one, clockwise from top left."""

    def cell(k: int) -> np.uint16:
        above = sums[window + at[k + 1]] - sums[window + at[k]]
        return np.uint16(sums[window + at[k + 5]] - sums[window + at[k + 4]] - above)

    middle = cell(5)
    top = 128 * (cell(0) >= middle) | 64 * (cell(1) >= middle) | 32 * (cell(2) >= middle)
    bottom = 8 * (cell(10) >= middle) | 4 * (cell(9) >= middle) | 2 * (cell(8) >= middle)
    return np.uint8(top | 16 * (cell(6) >= middle) | bottom | (cell(4) >= middle))
