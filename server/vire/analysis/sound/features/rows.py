"""A shot's stored row: every feature as a byte, on a scale that is the same for all videos."""

from functools import cache
from pathlib import Path

import numpy as np

WIDTH = 128
SCALES = Path(__file__).with_name("scales.npz")
"""Made by `training.sound`. Stored rows and taught concepts depend on it."""
CENTRE = 128
UNIT = 32
"""Steps of a byte in one standard deviation of everyday sound."""


def quantise(measures: np.ndarray) -> np.ndarray:
    """From 1 up: a row of zeros stands for digital silence."""
    scores = (measures - scales()["mean"]) / scales()["deviation"]
    return np.clip(np.rint(CENTRE + UNIT * scores), 1, 255).astype(np.uint8)


def standard_scores(rows: np.ndarray) -> np.ndarray:
    return (rows.astype(np.float32) - CENTRE) / UNIT


def is_silent(rows: np.ndarray) -> np.ndarray:
    return rows[..., 0] == 0


@cache
def scales() -> dict[str, np.ndarray]:
    """Each feature's `mean` and `deviation`, and some `everyday` rows."""
    with np.load(SCALES) as arrays:
        return dict(arrays)
