"""The Temporal Color Correlogram and the Temporal Gradient Correlogram.

Both give, for each label (a colour, an edge direction) and each chessboard distance d,
the probability that a pixel d away from one with that label has the label too. Counts
from a shot's frames add up, and are divided at its end.
"""

import cv2
import numpy as np

from vire.analysis.kernel import kernel

ANALYSIS_SIZE = (352, 240)
DISTANCES = (1, 3, 5, 7)
COLOURS = 12 * 3 * 3
DIRECTIONS = 4
NO_LABEL = 255

# The sum of the two Prewitt responses; a step of about 10 grey levels.
_WEAKEST_EDGE = 30


def colour_counts(rgb: np.ndarray) -> np.ndarray:
    return count_pairs(_colour_labels(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV)), COLOURS)


def edge_counts(grey: np.ndarray) -> np.ndarray:
    return count_pairs(edge_labels(grey), DIRECTIONS)


def correlogram(counts: np.ndarray) -> np.ndarray:
    """Summed counts to probabilities, as bytes."""
    neighbours = np.maximum(counts[:, :1], 1) * 8 * np.array(DISTANCES)
    return np.rint(255 * counts[:, 1:] / neighbours).astype(np.uint8).ravel()


def histogram(counts: np.ndarray) -> np.ndarray:
    """Summed counts to the share of pixels with each label."""
    return counts[:, 0] / max(counts[:, 0].sum(), 1)


@kernel
def _colour_labels(hsv: np.ndarray) -> np.ndarray:
    values = hsv.ravel()
    labels = np.empty(values.size // 3, np.uint8)
    for i in range(labels.size):
        hue, saturation, value = values[3 * i], values[3 * i + 1], values[3 * i + 2]
        labels[i] = min(hue // 15, 11) * 9 + (saturation * 3 >> 8) * 3 + (value * 3 >> 8)
    return labels.reshape(hsv.shape[0], hsv.shape[1])


def edge_labels(grey: np.ndarray) -> np.ndarray:
    """The gradient's direction in steps of 45°, or NO_LABEL where it is weak."""
    slope, flat = np.array([-1, 0, 1], np.float32), np.ones(3, np.float32)
    across = cv2.sepFilter2D(grey, cv2.CV_16S, slope, flat)
    down = cv2.sepFilter2D(grey, cv2.CV_16S, flat, slope)
    return _directions(across.ravel(), down.ravel()).reshape(grey.shape)


@kernel
def _directions(across: np.ndarray, down: np.ndarray) -> np.ndarray:
    labels = np.empty(across.size, np.uint8)
    for i in range(labels.size):
        x, y = abs(np.int32(across[i])), abs(np.int32(down[i]))
        label = 1 if (across[i] > 0) == (down[i] > 0) else 3
        # 408 / 985 is tan 22.5°.
        label = 0 if 985 * y < 408 * x else label
        label = 2 if 985 * x < 408 * y else label
        labels[i] = NO_LABEL if x + y < _WEAKEST_EDGE else label
    return labels


@kernel
def count_pairs(labels: np.ndarray, kinds: int) -> np.ndarray:
    """A row per label: its pixels, then their like neighbours at each of DISTANCES."""
    height, width = labels.shape
    margin = DISTANCES[-1]
    stride = width + margin
    # In one padded line, each neighbour is a fixed offset, and comparisons vectorise.
    padded = np.full((height + margin + 1, stride), NO_LABEL, np.uint8)
    padded[:height, :width] = labels
    line = padded.ravel()
    alike = np.zeros((len(DISTANCES), height * stride), np.uint8)
    for k, d in enumerate(DISTANCES):
        # Half of the ring: each pair is met once, and counts for both of its pixels.
        for step in range(-d, d + 1):
            _add_matches(line, d * stride + step, alike[k])
        for step in range(1, d):
            _add_matches(line, step * stride - d, alike[k])
        for step in range(d):
            _add_matches(line, step * stride + d, alike[k])
    return _tally(line, alike)[:kinds]


@kernel
def _add_matches(line: np.ndarray, offset: int, matches: np.ndarray) -> None:
    shifted = line[offset:]
    for i in range(matches.size):
        matches[i] += line[i] == shifted[i]


@kernel
def _tally(line: np.ndarray, alike: np.ndarray) -> np.ndarray:
    # Five 12-bit counters share one word, which 128 pixels cannot overflow.
    packed = np.empty(alike.shape[1], np.int64)
    a, b, c, d = alike[0], alike[1], alike[2], alike[3]
    for i in range(packed.size):
        packed[i] = 1 | a[i] << 12 | b[i] << 24 | c[i] << 36 | d[i] << 48
    counts = np.zeros((256, 5), np.int64)
    sums = np.zeros(256, np.int64)
    for i in range(packed.size):
        label = line[i]
        sums[label] += packed[i]
        if sums[label] & 128:
            _unpack(sums, counts, label)
    for label in range(256):
        _unpack(sums, counts, label)
    counts[:, 1:] *= 2
    return counts


@kernel
def _unpack(sums: np.ndarray, counts: np.ndarray, label: int) -> None:
    for k in range(5):
        counts[label, k] += sums[label] >> 12 * k & 4095
    sums[label] = 0
