"""Changing a voice's pitch but not its formants, by pitch-synchronous overlap and add.

An excited man speaks as high as a calm woman, and the recordings hold few such voices.
"""

import numpy as np

from vire.analysis.sound.features.frames import STEP
from vire.analysis.sound.features.periodicity import at_low_rate, periodicity
from vire.analysis.sound.passages import RATE, Samples

_CLEAR = 0.3
_UNVOICED_PERIOD = RATE // 200


def at_pitch(samples: Samples, factor: float) -> Samples:
    marks, periods, voiced = _pulses(samples)
    margin = 2 * periods.max()
    source = np.pad(samples, margin)
    changed = np.zeros_like(source)
    place = 0.0
    while place < len(samples):
        n = min(int(np.searchsorted(marks, place)), len(marks) - 1)
        step = periods[n] / factor if voiced[n] else periods[n]
        half, to = int(min(periods[n], 1.2 * step)), margin + int(place if voiced[n] else marks[n])
        grain = source[margin + marks[n] - half : margin + marks[n] + half]
        changed[to - half : to + half] += grain * np.hanning(2 * half)
        place += step
    return changed[margin:-margin]


def _pulses(samples: Samples) -> tuple[np.ndarray, ...]:
    """The peak of each period, its length, and whether it is voiced."""
    found = periodicity(at_low_rate(samples), STEP // 2)
    smooth = np.convolve(samples, np.hanning(24), "same")
    pulses, mark = [], 0
    while mark < len(samples):
        frame = min(mark // STEP, len(found["pitch"]) - 1)
        voiced = found["clarity"][frame] > _CLEAR
        period = int(RATE / found["pitch"][frame]) if voiced else _UNVOICED_PERIOD
        if voiced:
            first = max(0, mark - period // 5)
            mark = first + int(smooth[first : mark + period // 5].argmax())
        pulses.append((mark, period, voiced))
        mark += period
    return tuple(map(np.array, zip(*pulses, strict=True)))
