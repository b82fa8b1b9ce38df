"""How the background moved from one small grey picture to another.

Corners are tracked, and the shift, zoom and roll that most of them agree on is the camera's.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from vire.analysis.kernel import kernel

_GRID = (10, 7)
_WINDOW = (8, 8)
_MARGIN = 4
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
_WEAKEST_CORNER = 10.0
_FLAT_BAR = 6
# A track counts if it leaves a difference smaller than this share of its corner's contrast.
_LARGEST_MISMATCH = 1.0
_FEWEST_AGREEING = 5
_LEAST_SUPPORT = 0.2
# In pixels and as a share of the movement, which lenses and parallax make uneven.
_TOLERANCE, _RELATIVE_TOLERANCE = 0.25, 0.08
# A subject may fill most of the picture; a fair share of still background outvotes it.
_STILL_FAVOUR = 1.5
_GUESSES = 48


class Step(NamedTuple):
    """The camera's movement. Lengths are shares of the side of a square as large as the picture."""

    seconds: float
    right: float
    down: float
    closer: float
    """The logarithm of the magnification."""


def track(before: np.ndarray, after: np.ndarray, seconds: float, aspect: float) -> Step | None:
    """None if too little can be followed. `aspect` is width over height as shown."""
    top, bottom, left, right = _inside_bars(before)
    starts, contrasts = _corners(before, top, bottom, left, right, *_GRID)
    if len(starts) < _FEWEST_AGREEING or seconds <= 0:
        return None
    # Bars would hold the coarse levels of the pyramid still.
    pair = before[top:bottom, left:right], after[top:bottom, left:right]
    ends, found, mismatch = cv2.calcOpticalFlowPyrLK(
        *pair, starts, None, winSize=_WINDOW, maxLevel=3, criteria=_STOP, minEigThreshold=0
    )
    followed = (found[:, 0] > 0) & (mismatch[:, 0] < _LARGEST_MISMATCH * contrasts)
    size = np.array([right - left, bottom - top])
    unit = np.sqrt(before.size)
    # As complex numbers, a zoom with a roll is one multiplication.
    square = unit * np.array([aspect**0.5, 1j / aspect**0.5]) / before.shape[::-1]
    places, shifts = (starts - (size - 1) / 2) @ square, (ends - starts) @ square
    weights = _background_weights(starts / size)
    shift, growth, agreeing, support = _agree(
        places[followed], shifts[followed], weights[followed], _pairs()
    )
    if agreeing < _FEWEST_AGREEING or support < _LEAST_SUPPORT * weights.sum():
        return None
    return Step(seconds, -shift.real / unit, -shift.imag / unit, float(np.log(abs(1 + growth))))


@cache
def _pairs() -> np.ndarray:
    return np.random.default_rng(0).random((_GUESSES, 2))


@kernel
def _background_weights(places: np.ndarray) -> np.ndarray:
    """Subjects keep to the middle and the bottom, and so do captions."""
    across, down = np.abs(2 * places[:, 0] - 1), places[:, 1]
    outward = np.maximum(across, 1 - 2 * down)
    return (0.25 + outward**2) * np.where(down > 0.78, 0.4, 1.0)


@kernel
def _inside_bars(grey: np.ndarray) -> tuple[int, int, int, int]:
    """Top, bottom, left and right of what a letterbox or a pillarbox leaves."""
    rows, columns = _bar(grey), _bar(grey.T)
    return rows, grey.shape[0] - rows, columns, grey.shape[1] - columns


@kernel
def _bar(grey: np.ndarray) -> int:
    """Bars come in pairs, but one may hold a caption."""
    height, shade = len(grey), np.int32(grey[0, 0])
    for row in range(height * 3 // 8):
        first, last = grey[row], grey[height - 1 - row]
        is_flat = max(first.max() - shade, shade - first.min()) <= _FLAT_BAR
        if not is_flat or 2 * (np.abs(last - shade) <= _FLAT_BAR).sum() < len(last):
            return row + (row > 0)
    return 0


@kernel
def _corners(
    grey: np.ndarray, top: int, bottom: int, left: int, right: int, across: int, down: int
) -> tuple[np.ndarray, np.ndarray]:
    """The best corner in each cell of a grid, from (left, top), and its mean gradient."""
    columns, rows = (right - left - 2 * _MARGIN) // 2, (bottom - top - 2 * _MARGIN) // 2
    # The structure tensor, summed over blocks of 2 x 2 and then over 2 x 2 blocks.
    xx, xy, yy = np.zeros((3, rows, columns), np.float32)
    for y in range(2 * rows):
        at, start = top + _MARGIN + y, left + _MARGIN - 1
        above, line, below = grey[at - 1, start:], grey[at, start:], grey[at + 1, start:]
        for x in range(2 * columns):
            dx = np.float32(line[x + 2]) - np.float32(line[x])
            dy = np.float32(below[x + 1]) - np.float32(above[x + 1])
            xx[y >> 1, x >> 1] += dx * dx
            xy[y >> 1, x >> 1] += dx * dy
            yy[y >> 1, x >> 1] += dy * dy
    best = np.zeros((across * down, 4), np.float32)
    for y in range(rows - 1):
        for x in range(columns - 1):
            a = xx[y, x] + xx[y, x + 1] + xx[y + 1, x] + xx[y + 1, x + 1]
            b = xy[y, x] + xy[y, x + 1] + xy[y + 1, x] + xy[y + 1, x + 1]
            c = yy[y, x] + yy[y, x + 1] + yy[y + 1, x] + yy[y + 1, x + 1]
            # A straight edge says nothing of movement along it, however strong it is.
            strength = (a * c - b * b) / (a + c + 1) - 0.03 * (a + c)
            cell = y * down // rows * across + x * across // columns
            if strength > best[cell, 0]:
                best[cell, 0], best[cell, 3] = strength, a + c
                best[cell, 1], best[cell, 2] = _MARGIN + 2 * x + 1.5, _MARGIN + 2 * y + 1.5
    kept = best[best[:, 0] > _WEAKEST_CORNER]
    return kept[:, 1:3].copy(), np.sqrt(kept[:, 3] / 16) / 2


@kernel
def _agree(
    places: np.ndarray, shifts: np.ndarray, weights: np.ndarray, pairs: np.ndarray
) -> tuple[complex, complex, int, float]:
    """Shift and growth, how many tracks agree with them, and their weight."""
    if len(places) < 2:
        return 0j, 0j, 0, 0.0
    shift, growth = 0j, 0j
    votes = _votes(places, shifts, weights, shift, growth)
    most = _STILL_FAVOUR * _reach(places, votes)
    for guess in range(len(pairs)):
        a, b = int(pairs[guess, 0] * len(places)), int(pairs[guess, 1] * len(places))
        grown = (shifts[a] - shifts[b]) / (places[a] - places[b]) if guess % 2 and a != b else 0j
        own = _votes(places, shifts, weights, shifts[a] - grown * places[a], grown)
        reach = _reach(places, own)
        if reach > most and abs(grown) < 0.5:
            most, votes = reach, own
    for _ in range(3):
        total = votes.sum() + 1e-9
        middle, mean = (votes * places).sum() / total, (votes * shifts).sum() / total
        offsets = places - middle
        # Tracks that lie close together cannot tell a zoom, so they are drawn towards none.
        spread = (votes * (offsets.real**2 + offsets.imag**2)).sum() + 30 * total
        growth = (votes * offsets.conjugate() * (shifts - mean)).sum() / spread
        shift = mean - growth * middle
        votes = _votes(places, shifts, weights, shift, growth)
    agreeing = votes > 0.2 * weights
    zoom = _even_zoom(places - middle, shifts - mean, votes, growth)
    return shift + (growth - zoom) * middle, zoom, agreeing.sum(), weights[agreeing].sum()


@kernel
def _even_zoom(
    offsets: np.ndarray, shifts: np.ndarray, votes: np.ndarray, growth: complex
) -> complex:
    """A zoom stretches both ways. A subject that parts from its background stretches one way."""
    unrolled, share = shifts - 1j * growth.imag * offsets, 1.0
    for offset, shift in ((offsets.real, unrolled.real), (offsets.imag, unrolled.imag)):
        stretch = (votes * offset * shift).sum() / ((votes * offset**2).sum() + 1e-9)
        share = min(share, 3 * stretch * growth.real / (growth.real**2 + 1e-12) - 1)
    return complex(max(share, 0) * growth.real, growth.imag)


@kernel
def _votes(
    places: np.ndarray, shifts: np.ndarray, weights: np.ndarray, shift: complex, growth: complex
) -> np.ndarray:
    votes = np.empty(len(places))
    for i in range(len(places)):
        expected = shift + growth * places[i]
        miss = shifts[i] - expected
        allowed = _TOLERANCE**2 + _RELATIVE_TOLERANCE**2 * (expected.real**2 + expected.imag**2)
        votes[i] = weights[i] / (1 + (miss.real**2 + miss.imag**2) / (2 * allowed)) ** 2
    return votes


@kernel
def _reach(places: np.ndarray, votes: np.ndarray) -> float:
    """Votes count for more if they come from all over: a subject is in one place."""
    total, middle, square = 1e-9, 0j, 0.0
    for i in range(len(places)):
        total += votes[i]
        middle += votes[i] * places[i]
        square += votes[i] * (places[i].real ** 2 + places[i].imag ** 2)
    return square - abs(middle) ** 2 / total
