"""The features beyond the paper's: timbre, dynamics, rhythm, tones and voice."""

import numpy as np
from scipy import fft

from vire.analysis.sound.features.frames import BANDS, PER_SECOND
from vire.analysis.sound.features.onsets import Onsets
from vire.analysis.sound.features.stretch import Stretch, deviation, mean, quantiles

_REGISTERS = 4
_TO_REGISTERS = np.repeat(np.eye(_REGISTERS, dtype=np.float32), BANDS // _REGISTERS, axis=0)
_TO_REGISTERS /= BANDS // _REGISTERS
_MODULATION_HERTZ = (0.3, 1.2, 2.8, 6, 14, 32)
_BEAT_FRAMES = slice(round(0.2 * PER_SECOND), round(1.5 * PER_SECOND))
_SHORTEST_TRANSFORM = 256


def texture_features(stretch: Stretch, onsets: Onsets) -> np.ndarray:
    registers = stretch.bands @ _TO_REGISTERS
    return np.hstack(
        [
            *_timbre(stretch),
            *_dynamics(stretch, registers),
            *_modulation(registers),
            *_rhythm(onsets),
            *_pitch(stretch),
            *_tones(stretch),
            *_voice(stretch),
        ]
    )


def _timbre(stretch: Stretch) -> list:
    cepstra, heard = stretch.cepstra[stretch.prominent], stretch.foreground
    changes = np.abs(cepstra[2:, :6] - cepstra[:-2, :6]).sum(axis=0) / len(cepstra)
    return [
        cepstra.mean(axis=0),
        np.log1p(cepstra[:, :10].std(axis=0)),
        np.log1p(changes),
        mean(heard["centroid"]),
        np.log(0.05 + deviation(heard["centroid"])),
        mean(heard["spread"]),
        quantiles(heard["crest"], 0.5, 0.95),
    ]


def _dynamics(stretch: Stretch, registers: np.ndarray) -> list:
    floor, middle, peak = quantiles(registers, 0.1, 0.5, 0.98)
    steps = np.diff(stretch.level)
    # Struck sounds rise faster than they fall.
    abruptness = mean(steps * steps * steps) / (deviation(steps) + 0.1) ** 3
    return [
        quantiles(stretch.level, 0.1, 0.5, 0.9),
        np.log1p(peak - middle),
        np.log1p(middle - floor),
        peak,
        np.arcsinh(abruptness),
        mean(stretch.prominent),
    ]


def _modulation(registers: np.ndarray) -> list:
    """How much each register's level swings at each rate; speech peaks near 4 Hz."""
    size = fft.next_fast_len(max(2 * len(registers), _SHORTEST_TRANSFORM), real=True)
    powers = np.square(np.abs(fft.rfft(registers - registers.mean(axis=0), size, axis=0)))
    edges = [round(hertz * size / PER_SECOND) for hertz in _MODULATION_HERTZ[:-1]]
    swings = np.add.reduceat(powers, edges) / (size * len(registers))
    fastest = powers[edges[3] :].sum(axis=1)
    return [np.log(swings + 0.01).ravel(), np.log((fastest.max() + 1) / (fastest.mean() + 1))]


def _rhythm(onsets: Onsets) -> list:
    strength = onsets.strength
    size = fft.next_fast_len(len(strength) + _SHORTEST_TRANSFORM, real=True)
    echoes = fft.irfft(np.square(np.abs(fft.rfft(strength - strength.mean(), size))), size)
    return [
        np.log1p(len(onsets.frames) * PER_SECOND / len(strength)),
        np.log(0.1 + quantiles(strength, 0.5, 0.98)),
        echoes[_BEAT_FRAMES].max() / (echoes[0] + 1e-3),
    ]


def _pitch(stretch: Stretch) -> list:
    heard, glides = stretch.foreground, np.abs(np.diff(stretch.octaves))
    return [
        mean(stretch.voiced[stretch.prominent]),
        mean(heard["harmonicity"]),
        quantiles(heard["clarity"], 0.5, 0.9),
        np.log(0.001 + quantiles(glides, 0.5)),
        quantiles(stretch.octaves, 0.15, 0.85),
        mean((glides > 0.006) & (glides < 0.06)),
    ]


def _tones(stretch: Stretch) -> list:
    frames, heard = stretch.frames, stretch.foreground
    # Music under speech is heard in the pauses.
    pauses = frames[stretch.level <= quantiles(stretch.level, 0.35)[0]]
    return [
        heard["held"].mean(axis=0),
        pauses["held"][:, [0, 1, 3, 4, 5]].mean(axis=0),
        quantiles(frames["held"][:, [0, 4]], 0.2, 0.9).ravel(),
        heard["peakedness"].mean(axis=0),
        pauses["peakedness"].mean(axis=0),
        np.sqrt(np.abs([frames["tuning"].mean(), pauses["tuning"].mean()])),
        frames["tuning"].real.mean(),
    ]


def _voice(stretch: Stretch) -> list:
    voice = stretch.frames["voice"]
    return [np.sqrt(mean(voice)), mean(voice[stretch.prominent] > 0.7), stretch.surest_voice]
