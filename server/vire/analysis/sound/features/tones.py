"""Partials that hold their frequency. Notes do, and those of a speaking voice glide."""

import cv2
import numpy as np

from vire.analysis.sound.features.periodicity import LOW_RATE, magnitudes
from vire.analysis.sound.passages import Samples

_WINDOW = 1024
_FRAMES_PER_STEP = 4
# In steps of 64 ms. A hum outlasts the longest, and few notes do.
_DELAYS = (2, 4, 8, 24)
_HERTZ = np.fft.rfftfreq(_WINDOW, 1 / LOW_RATE)
_RANGES = (slice(8, 100), slice(100, 420))
_TUNED = slice(32, 300)
_SEMITONES = np.exp(24j * np.pi * np.log2(_HERTZ[_TUNED] / 440)).astype(np.complex64)
_NEIGHBOURS = 17
_TINY = np.float32(1e-9)


def tones(low: Samples, step: int) -> dict[str, np.ndarray]:
    """For every `step` samples: how long peaks are held, how sharp they are, and their tuning."""
    spectra = magnitudes(low, _WINDOW, _FRAMES_PER_STEP * step, _WINDOW)
    levels = np.log(spectra + 1e-3 * spectra.max(axis=1, keepdims=True) + _TINY)
    relief = levels - cv2.blur(levels, (_NEIGHBOURS, 1))
    lasting = np.minimum(relief, _earlier(relief, _DELAYS[0])).clip(0)[:, _TUNED] ** 2
    measures = {
        "held": np.hstack([_held(relief[:, part]) for part in _RANGES]),
        "peakedness": np.stack([relief[:, part].std(axis=1) for part in _RANGES], axis=1),
        "tuning": lasting @ _SEMITONES / (lasting.sum(axis=1) + 1),
    }
    return {name: np.repeat(rows, _FRAMES_PER_STEP, axis=0) for name, rows in measures.items()}


def _held(relief: Samples) -> Samples:
    unit = relief / (np.linalg.norm(relief, axis=1, keepdims=True) + 1e-3)
    return np.stack([np.vecdot(unit, _earlier(unit, delay)) for delay in _DELAYS], axis=1)


def _earlier(rows: Samples, delay: int) -> Samples:
    """The first rows have nothing so far before them, and look ahead instead."""
    steps = np.arange(len(rows))
    others = np.where(steps < delay, steps + delay, steps - delay)
    return np.vstack([rows, np.zeros_like(rows[:1])])[np.minimum(others, len(rows))]
