"""Averaging a score over each shot's neighbours in time."""

import numpy as np

from vire.analysis.kernel import kernel

# A shot this many seconds away counts 1/e as much as the shot itself.
REACH = 10.0


class Neighbourhoods:
    """For shots in time order, video after video. Each counts by its length."""

    def __init__(self, videos: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
        steps = np.abs(np.diff((starts + ends) / 2))
        decays = np.where(videos[1:] == videos[:-1], np.exp(-steps / REACH), 0)
        self._decays = decays.astype(np.float32)
        self._lengths = (ends - starts).astype(np.float32)
        self._totals = _decaying_sums(self._lengths, self._decays)

    def means(self, scores: np.ndarray) -> np.ndarray:
        return _decaying_sums(scores * self._lengths, self._decays) / self._totals


@kernel
def _decaying_sums(values: np.ndarray, decays: np.ndarray) -> np.ndarray:
    """One pass each way. `decays[i]` applies between `i` and `i + 1`."""
    sums = values.copy()
    for i in range(1, values.size):
        sums[i] += decays[i - 1] * sums[i - 1]
    later = np.float32(0)
    for i in range(values.size - 2, -1, -1):
        later = decays[i] * (later + values[i + 1])
        sums[i] += later
    return sums
