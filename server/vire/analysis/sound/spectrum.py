"""The short-time spectrum by which voices are compared."""

from functools import cache

import numpy as np

from vire.analysis.sound.passages import RATE, Samples
from vire.analysis.sound.speech import FRAME

STEPS_PER_FRAME = 2


def band_powers(samples: Samples, low: int, high: int, bands: int) -> Samples:
    """A row per step, and a column per mel band between `low` and `high` hertz."""
    step = FRAME // STEPS_PER_FRAME
    rows = np.lib.stride_tricks.sliding_window_view(np.pad(samples, (0, FRAME - step)), FRAME)
    tapered = rows[::step] * np.hanning(FRAME).astype(np.float32)
    return np.square(np.abs(np.fft.rfft(tapered))) @ _triangles(low, high, bands)


@cache
def _triangles(low: int, high: int, bands: int) -> Samples:
    mel = np.log1p(np.fft.rfftfreq(FRAME, 1 / RATE) / 700)
    centres, width = np.linspace(np.log1p(low / 700), np.log1p(high / 700), bands + 2, retstep=True)
    return np.maximum(0, 1 - np.abs(mel[:, None] - centres[1:-1]) / width).astype(np.float32)
