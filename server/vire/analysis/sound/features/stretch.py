"""Some seconds of frames, with levels counted from their own loudest."""

from functools import cached_property

import numpy as np
from scipy import fft

from vire.analysis.sound.features.frames import BANDS, PER_SECOND, is_voiced
from vire.analysis.sound.passages import Samples

DEPTH = 60.0
"""Decibels under the loudest frame, past which there is taken to be nothing."""
_PROMINENT = 30.0
_WORD = round(0.4 * PER_SECOND)
_COSINES = fft.dct(np.eye(BANDS, dtype=np.float32), norm="ortho")[:, :13]


class Stretch:
    """At least one of the frames must hold sound."""

    def __init__(self, frames: np.ndarray) -> None:
        top = frames["level"].max()
        # Silence at the ends is padding, and says nothing of the sound.
        live = np.flatnonzero(frames["level"] > top - DEPTH)
        self.frames = frames[live[0] : live[-1] + 1]
        self.level = np.maximum(self.frames["level"] - top, -DEPTH)
        self.bands = np.maximum(self.frames["bands"] - top, -DEPTH - 10)
        self.prominent = self.level > -_PROMINENT
        self.voiced = is_voiced(self.frames) & self.prominent

    @cached_property
    def cepstra(self) -> Samples:
        """Mel cepstra. The first coefficient is loudness, and the other twelve are timbre."""
        return self.bands @ _COSINES

    @cached_property
    def foreground(self) -> np.ndarray:
        return self.frames[self.prominent]

    @cached_property
    def octaves(self) -> Samples:
        """The pitch of the voiced frames, from 160 Hz."""
        return np.log2(self.frames["pitch"][self.voiced] / 160)

    @cached_property
    def surest_voice(self) -> float:
        """The likelihood of a voice in the likeliest frames, as many as a word takes."""
        return mean(np.sort(self.frames["voice"])[-_WORD:])


def quantiles(values: np.ndarray, *shares: float) -> np.ndarray:
    """Down the first axis, and 0 of nothing. On a shot's frames NumPy's takes ten times as long."""
    if not len(values):
        return np.zeros((len(shares), *values.shape[1:]))
    return np.sort(values, axis=0)[[round(share * (len(values) - 1)) for share in shares]]


def mean(values: np.ndarray) -> float:
    return float(values.sum()) / max(values.size, 1)


def deviation(values: np.ndarray) -> float:
    return mean(np.square(values - mean(values))) ** 0.5
