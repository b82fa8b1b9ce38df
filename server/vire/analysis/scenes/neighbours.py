"""How alike each shot is to those around it, at a cost linear in the number of shots."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vire.analysis.scenes.rows import Floats

# Shots further apart than this are never compared.
REACH = 24


class Neighbours:
    """Cosines of unit rows. `similarity` has a row per shot and a column per entry of `lags`."""

    def __init__(self, rows: Floats) -> None:
        shots, width = rows.shape
        self.reach = reach = min(REACH, shots - 1)
        self.lags = np.arange(-reach, reach + 1)
        own = np.arange(shots)[:, None]
        other = own + self.lags
        self.exists = (other >= 0) & (other < shots) & (self.lags != 0)
        self._earlier = np.minimum(own, other)[self.exists]
        self._later = np.maximum(own, other)[self.exists]
        padded = np.zeros((shots + 2 * reach, width))
        padded[reach : reach + shots] = rows
        self._windows = sliding_window_view(padded, len(self.lags), axis=0)
        self.similarity: Floats = (rows[:, None, :] @ self._windows)[:, 0] * self.exists

    def nearness(self, span: float) -> Floats:
        """A weight per link that falls by a factor of e every `span` shots."""
        return np.exp(-np.abs(self.lags) / span) * self.exists

    def walk(self, span: float, temperature: float) -> Floats:
        """The chance of each step for a walker who prefers shots that are near and alike."""
        weights = self.nearness(span) * np.exp(self.similarity / temperature)
        return weights / weights.sum(axis=1, keepdims=True)

    def blend(self, weights: Floats) -> Floats:
        """The weighted sum of each shot's neighbours."""
        return (self._windows @ weights[:, :, None])[:, :, 0]

    def crossing(self, weights: Floats) -> Floats:
        """The total weight of the links that pass over each boundary, in either direction."""
        links, shots = weights[self.exists], len(weights)
        opened = np.bincount(self._earlier, links, shots) - np.bincount(self._later, links, shots)
        return np.cumsum(opened)[:-1]

    def beside(self, weights: Floats, span: float) -> Floats:
        """The total weight of the links that stay on one side of each boundary.

        A link counts for less by a factor of e for every `span` shots between
        the boundary and its nearer end, and again for its further end.
        """
        weights, shots = weights * self.nearness(span), len(weights)
        fading = np.exp(-2 * np.arange(self.reach) / span)
        before = np.convolve(weights[:, self.lags < 0].sum(axis=1), fading)[:shots]
        after = np.convolve(weights[::-1, self.lags > 0].sum(axis=1), fading)[:shots][::-1]
        return before[:-1] + after[1:]
