"""Synthetic sounds whose features are known."""

import numpy as np

from vire.analysis.sound.features.frames import measure_frames
from vire.analysis.sound.features.shots import ShotSound
from vire.analysis.sound.passages import RATE


def buzz(hertz, seconds, first_harmonic=1):
    """Harmonics up to 3.5 kHz; `hertz` may vary from sample to sample."""
    phase = 2 * np.pi * np.cumsum(np.broadcast_to(hertz, round(seconds * RATE))) / RATE
    harmonics = range(first_harmonic, int(3500 / np.max(hertz)))
    return (0.1 * sum(np.sin(n * phase) / n for n in harmonics)).astype(np.float32)


def knocks(times, seconds, seed=0):
    random = np.random.default_rng(seed)
    samples = random.normal(0, 1e-3, round(seconds * RATE))
    for time in times:
        start = round(time * RATE)
        samples[start : start + 800] += random.normal(0, 0.3, 800) * np.exp(-np.arange(800) / 150)
    return samples.astype(np.float32)


def no_voice(frames):
    return np.zeros(len(frames), np.float32)


def as_shot(samples):
    frames = measure_frames(samples, no_voice)
    return ShotSound(frames, slice(0, len(frames)))
