"""What rooms, microphones and broadcasting do to sound, drawn at random."""

import numpy as np
from numpy.random import Generator
from scipy import fft

from vire.analysis.sound.passages import RATE, Samples

_KNOTS = np.log2([50, 120, 300, 700, 1500, 3500, 8000])


def at_level(samples: Samples, decibels: float) -> Samples:
    """The level is that of the louder moments, so that pauses do not count."""
    steps = np.square(samples[: len(samples) // 800 * 800]).reshape(-1, 800).mean(axis=1)
    power = np.square(steps, dtype=float).sum() / (steps.sum() + 1e-20)
    return samples * np.float32(10 ** (decibels / 20) / (np.sqrt(power) + 1e-9))


def at_speed(samples: Samples, speed: float) -> Samples:
    """Pitch and formants move with it, as if another body had made the sound."""
    places = np.arange(0, len(samples) - 1, speed)
    whole = places.astype(int)
    shares = (places - whole).astype(np.float32)
    return samples[whole] * (1 - shares) + samples[whole + 1] * shares


def in_a_room(samples: Samples, random: Generator) -> Samples:
    decay = random.uniform(0.02, 0.16) * RATE
    echoes = random.standard_normal(RATE, np.float32) * np.exp(-np.arange(RATE) / decay)
    echoes *= 10 ** (random.uniform(-14, 3) / 20) / np.linalg.norm(echoes)
    echoes[0] = 1
    size = fft.next_fast_len(len(samples) + RATE, real=True)
    wet = fft.rfft(samples, size) * fft.rfft(echoes.astype(np.float32), size)
    return fft.irfft(wet, size)[: len(samples)]


def through_a_channel(samples: Samples, random: Generator) -> Samples:
    """An uneven response; at times a narrow band, as of a telephone, and overload."""
    low, high = random.uniform(20, 110), random.choice([3800, 5200, 7500, 9000, 9000])
    if random.random() < 0.15:
        low, high = random.uniform(220, 400), random.uniform(2600, 3600)
    if random.random() < 0.12:
        samples = np.tanh(at_level(samples, random.uniform(-8, 4)))
    return _filtered(samples, random.normal(0, 3.5, len(_KNOTS)), low, high)


def hiss(length: int, random: Generator) -> Samples:
    """White to brown noise, now and then with the hum of the mains or a machine's whine."""
    slope = random.uniform(-7, 0) * (_KNOTS - _KNOTS[0]) + random.normal(0, 3, len(_KNOTS))
    noise = at_level(_filtered(random.standard_normal(length, np.float32), slope, 20, 9000), 0)
    if random.random() < 0.25:
        noise += at_level(hum(length, random, 12), random.uniform(-10, 30))
    return noise


def hum(length: int, random: Generator, most_harmonics: int) -> Samples:
    hertz = random.choice([50, 60, 100, 120, 440, 1000, random.uniform(80, 2000)])
    period = np.arange(RATE) * (2 * np.pi * round(hertz) / RATE)
    count = min(int(random.integers(1, most_harmonics)), int(7000 / hertz))
    second = sum(random.random() / n * np.sin(n * period) for n in range(1, count + 1))
    return np.resize(second, length).astype(np.float32)


def _filtered(samples: Samples, decibels: np.ndarray, low: float, high: float) -> Samples:
    size = fft.next_fast_len(len(samples), real=True)
    hertz = np.linspace(1, RATE / 2, 1024)
    gain = 10 ** (np.interp(np.log2(hertz), _KNOTS, decibels) / 20)
    gain /= np.sqrt((1 + (low / hertz) ** 8) * (1 + (hertz / high) ** 40))
    gain = np.interp(np.fft.rfftfreq(size, 1 / RATE), hertz, gain).astype(np.float32)
    return fft.irfft(fft.rfft(samples, size) * gain, size)[: len(samples)]
