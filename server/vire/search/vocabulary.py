"""What search needs to know of concepts. `vire.concepts` knows how they are detected."""

from collections.abc import Mapping, Sequence
from typing import Protocol

import numpy as np


class Vocabulary(Protocol):
    """The concepts of one snapshot."""

    papers: Sequence[str]
    """The 15 of the original VIRE."""

    def confidences(self, name: str) -> np.ndarray:
        """float32 per row from 0 to 1, or NaN where the shot lacks what the detector needs."""

    def built_in_at(self, row: int) -> Mapping[str, float]:
        """One shot's confidences in the concepts that are not taught, as far as it has them."""

    def mean(self, name: str) -> float:
        """Of a built-in concept, over the library."""
