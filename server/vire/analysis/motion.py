"""Motion Activity, after MPEG-7: how much moves, and in how many separate regions.

Vectors come from optical flow, not from the codec, so that all formats compare alike.
"""

import cv2
import numpy as np

FLOW_SIZE = (176, 120)
BLOCKS = (22, 15)

# MPEG-7 counts in pixels of a 352 x 240 picture, per frame at 30 a second.
_TO_STANDARD = 352 / FLOW_SIZE[0] / 30
_INTENSITY_STEPS = (3.9, 10.7, 17.1, 32.0)
_NOISE = 0.1
_RUN_LIMITS = (BLOCKS[0] / 3, 2 * BLOCKS[0] / 3)
# The most short, medium and long runs that a frame has room for.
_MOST_RUNS = BLOCKS[0] * BLOCKS[1] / np.array([2, 9, 16])


class MotionMeter:
    def __init__(self) -> None:
        self._flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)

    def measure(self, before: np.ndarray, after: np.ndarray, seconds: float) -> np.ndarray:
        """Sums for one pair of grey pictures of FLOW_SIZE; those of a shot add up."""
        flow = self._flow.calc(before, after, None)  # type: ignore[call-overload]
        vectors = cv2.resize(flow, BLOCKS, interpolation=cv2.INTER_AREA)
        return activity_sums(np.hypot(vectors[..., 0], vectors[..., 1]) * _TO_STANDARD / seconds)


def activity_sums(lengths: np.ndarray) -> np.ndarray:
    """One, the deviation and mean of the vector lengths, and short, medium and long zero runs."""
    mean = lengths.mean()
    moving = np.flatnonzero(lengths >= max(mean, _NOISE))
    runs = np.diff(moving, prepend=-1, append=lengths.size) - 1
    kinds = np.bincount(np.searchsorted(_RUN_LIMITS, runs[runs > 0], "right"), minlength=3)
    return np.array([1, lengths.std(), mean, *kinds])


def motion_activity(sums: np.ndarray) -> np.ndarray:
    """Summed measures to five bytes, each with the same range."""
    deviation, mean, *runs = sums[1:] / max(sums[0], 1)
    intensity = np.searchsorted(_INTENSITY_STEPS, deviation, "right") / len(_INTENSITY_STEPS)
    # The root keeps slow motion, which is most motion, from rounding to nothing.
    values = [intensity, np.sqrt(mean / _INTENSITY_STEPS[-1]), *(runs / _MOST_RUNS)]
    return np.rint(255 * np.clip(values, 0, 1)).astype(np.uint8)
