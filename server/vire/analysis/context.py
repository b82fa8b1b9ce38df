"""Blending each shot with its neighbours in time."""

import numpy as np

from vire.analysis.kernel import kernel

# A shot this many seconds away counts 1/e as much as the shot itself.
REACH = 10.0
_SHORTEST = 1e-3


class Neighbourhoods:
    """For shots in time order, video after video. Each counts by its length."""

    def __init__(self, videos: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
        steps = np.abs(np.diff((starts + ends) / 2))
        decays = np.where(videos[1:] == videos[:-1], np.exp(-steps / REACH), 0)
        self._decays = decays.astype(np.float32)
        self._lengths = np.maximum(ends - starts, _SHORTEST).astype(np.float32)
        self._totals = _decaying_sums(self._lengths[None], self._decays)

    def means(self, values: np.ndarray) -> np.ndarray:
        """Of each row of values, which has a column per shot."""
        weighted = np.ascontiguousarray(values * self._lengths)
        return _decaying_sums(weighted, self._decays) / self._totals

    def blend(self, values: np.ndarray) -> np.ndarray:
        """People describe a stretch of footage, of which one keyframe shows only part.

        A shot keeps at least half, so that the moment itself beats those around it.
        """
        return (values + self.means(values)) / 2


@kernel
def _decaying_sums(rows: np.ndarray, decays: np.ndarray) -> np.ndarray:
    """One pass each way along each row. `decays[i]` applies between `i` and `i + 1`."""
    out = rows.copy()
    for row in range(len(rows)):
        values, sums = rows[row], out[row]
        for i in range(1, values.size):
            sums[i] += decays[i - 1] * sums[i - 1]
        later = np.float32(0)
        for i in range(values.size - 2, -1, -1):
            later = decays[i] * (later + values[i + 1])
            sums[i] += later
    return out
