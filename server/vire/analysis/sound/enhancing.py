"""Preparing sound so that a voice detector hears voices unlike those it was trained on."""

import numpy as np

from vire.analysis.sound.passages import RATE, Samples
from vire.analysis.sound.speech import FRAMES_PER_SECOND, moving_mean

_LEVEL = 0.03
_SILENCE = 1e-5
_SETTLING = round(3 * FRAMES_PER_SECOND)


def steady_level(frames: Samples) -> Samples:
    """Quiet stretches made as loud as loud ones."""
    centred = frames - frames.mean()
    power = moving_mean(np.square(centred).mean(axis=1), _SETTLING)
    return centred * (_LEVEL / np.sqrt(power + _SILENCE**2)).astype(np.float32)[:, None]


def restore_pitch(frames: Samples) -> Samples:
    """The telephone band, with the lowest harmonics that radios and telephones cut off.

    The harmonics that remain beat at the voice's pitch, so rectifying them brings it back.
    """
    upper = _band(frames.ravel(), 300, 3000)
    return (upper + 2 * _band(np.abs(upper), 70, 400)).reshape(frames.shape)


def _band(samples: Samples, low: float, high: float) -> Samples:
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    gain = np.interp(hertz, [0.7 * low, 1.1 * low, 0.9 * high, 1.4 * high], [0, 1, 1, 0])
    return np.fft.irfft(np.fft.rfft(samples) * gain).astype(np.float32)
