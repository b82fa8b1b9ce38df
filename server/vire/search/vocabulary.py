"""What search needs to know of concepts. `vire.concepts` knows how they are detected."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import numpy as np


class Vocabulary(Protocol):
    """The concepts of one snapshot."""

    names: Sequence[str]
    papers: Sequence[str]
    """The 15 of the original VIRE."""

    @property
    def usual(self) -> Mapping[str, float]:
        """The library's mean confidence in each concept that browsing may go by."""

    def confidences(self, name: str) -> np.ndarray:
        """float32 per row from 0 to 1, or NaN where the shot lacks what the detector needs."""

    def reader(self, name: str) -> Callable[[range], np.ndarray]:
        """Gives the same for some rows of one video, at little cost."""
