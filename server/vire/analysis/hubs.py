"""Keeping pictures that suit every description from being the answer to all of them.

A bank of typical descriptions shows what any description has in common with the rest. That
part of a query is played down, and a picture's fit to the bank is taken off its score.
"""

import numpy as np

# An axis along which the bank varies this many times as much as on average counts half.
_HALVED_AT = 64.0
# How nearly a picture's fit to the bank is that of the bank's best description, not its mean.
_SHARPNESS = 50.0
# The share of that fit which is taken off.
_CORRECTION = 0.8


class QueryBank:
    def __init__(self, embeddings: np.ndarray) -> None:
        self._mean = embeddings.mean(axis=0)
        centred = embeddings - self._mean
        scatter = centred.T @ centred
        damping = scatter / (_HALVED_AT * scatter.diagonal().mean())
        self._evening = np.linalg.inv(np.eye(len(scatter), dtype=np.float32) + damping)
        self._particulars = centred @ self._evening

    def directions(self, queries: np.ndarray) -> np.ndarray:
        """What to take cosines with. They hold the linear part of the correction."""
        return (queries - self._mean) @ self._evening + (1 - _CORRECTION) * self._mean

    def handicaps(self, pictures: np.ndarray) -> np.ndarray:
        """The rest of it: what to take off those cosines, for each unit vector."""
        fits = np.exp(_SHARPNESS * (pictures @ self._particulars.T))
        return _CORRECTION * np.log(fits.mean(axis=1)) / _SHARPNESS
