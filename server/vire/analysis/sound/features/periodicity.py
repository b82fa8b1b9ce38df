"""How nearly each frame repeats itself, and after how long."""

from functools import cache

import numpy as np
from scipy import fft

from vire.analysis.sound.passages import RATE, Samples

LOW_RATE = RATE // 2
"""Pitch and melody lie under 4 kHz, so they are measured at half the rate."""

_WINDOW = 384
_SIZE = 512
_LAGS = np.arange(16, 128)
# A sound also repeats after two periods, and three. This favours the first.
_OCTAVE_COST = (0.07 * np.log2(_LAGS / _LAGS[0])).astype(np.float32)
_HERTZ = np.fft.rfftfreq(_SIZE, 1 / LOW_RATE)
_PITCH_BAND = np.interp(_HERTZ, [40, 90, 1000, 3500], [0, 1, 1, 0]).astype(np.float32)
_LOW_PASS = np.array([-1, 0, 9, 16, 9, 0, -1], np.float32) / 32
_TINY = np.float32(1e-20)


def at_low_rate(samples: Samples) -> Samples:
    padded = np.pad(samples, len(_LOW_PASS) // 2, "edge")
    terms = [tap * padded[n : n + len(samples) : 2] for n, tap in enumerate(_LOW_PASS) if tap]
    return sum(terms[1:], terms[0])


def magnitudes(samples: Samples, window: int, step: int, size: int) -> Samples:
    """A spectrum for every `step` samples, centred on the step's end."""
    padded = np.pad(samples, (window // 2 - step, window // 2 + step - 1), "reflect")
    rows = np.lib.stride_tricks.sliding_window_view(padded, window)[::step]
    return np.abs(fft.rfft(rows * np.hanning(window).astype(np.float32), size))


def periodicity(low: Samples, step: int) -> dict[str, Samples]:
    """Harmonicity and comb length as in MPEG-7; pitch in hertz, and how clear it is."""
    spectra = magnitudes(low, _WINDOW, step, _SIZE)
    plain = _autocorrelation(np.square(spectra), 2)[:, 1:-1]
    comb = (plain - _OCTAVE_COST / 4).argmax(axis=1)
    # Magnitudes, unlike powers, keep one strong formant from passing for the pitch.
    pitch, clarity = _highest_peak(_autocorrelation(spectra * _PITCH_BAND, 1))
    harmonicity = plain[np.arange(len(plain)), comb].clip(0, 1)
    return {"harmonicity": harmonicity, "comb": _LAGS[comb], "pitch": pitch, "clarity": clarity}


def _autocorrelation(spectra: Samples, exponent: int) -> Samples:
    """At `_LAGS` and one more on each side. Of magnitudes, long lags are left a little weak."""
    lags = slice(_LAGS[0] - 1, _LAGS[-1] + 2)
    # The cosine transform of half a symmetric spectrum is its inverse Fourier transform.
    products = fft.dct(spectra, 1)
    return products[:, lags] / (products[:, :1] + _TINY) / _taper(exponent)[lags] ** (exponent / 2)


@cache
def _taper(exponent: int) -> Samples:
    """What the window alone does to the autocorrelation."""
    products = np.fft.irfft(np.abs(np.fft.rfft(np.hanning(_WINDOW), _SIZE)) ** exponent)
    return (products / products[0]).astype(np.float32)


def _highest_peak(curves: Samples) -> tuple[Samples, Samples]:
    before, middle, after = curves[:, :-2], curves[:, 1:-1], curves[:, 2:]
    is_peak = (middle > before) & (middle >= after)
    best = np.where(is_peak, middle - _OCTAVE_COST, np.float32(-1)).argmax(axis=1)
    at = np.arange(len(curves)), best
    bend = np.maximum(2 * middle[at] - before[at] - after[at], 1e-6)
    shift = (0.5 * (after[at] - before[at]) / bend).clip(-0.5, 0.5)
    return LOW_RATE / (_LAGS[best] + shift), (middle[at] * is_peak[at]).clip(0, 1)
