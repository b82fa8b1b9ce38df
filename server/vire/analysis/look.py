"""A picture's rough look: enough to tell drift, black frames and a good thumbnail."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

_LAYOUT_SIZE = (22, 15)
_BLACK = 32
# A frame with less of the best candidate's contrast is taken to be fading.
_FADING = 0.8


@dataclass(frozen=True, slots=True)
class Look:
    layout: np.ndarray
    """Mean colours on a coarse grid."""
    contrast: float
    sharpness: float
    black: bool

    @classmethod
    def of(cls, rgb: np.ndarray, grey: np.ndarray) -> "Look":
        layout = cv2.resize(rgb, _LAYOUT_SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
        return cls(
            layout,
            contrast=cv2.meanStdDev(grey)[1].item(),
            sharpness=cv2.norm(cv2.Laplacian(grey, cv2.CV_16S), cv2.NORM_L1) / grey.size,
            black=bool(grey.max() < _BLACK and layout.max() < _BLACK),
        )


def drift(layout: np.ndarray, other: np.ndarray) -> float:
    """Root mean square, so that one newcomer in a still scene counts for something."""
    return cv2.norm(layout, other, cv2.NORM_L2) / layout.size**0.5


def same_picture(layout: np.ndarray, other: np.ndarray) -> bool:
    """Whether no cell differs by more than compression noise."""
    return cv2.norm(layout, other, cv2.NORM_INF) <= 3


def most_representative(looks: Sequence[Look], typical: np.ndarray) -> int:
    """The index of the look nearest `typical`, passing over black, fading and blurred ones."""
    lit = [i for i, look in enumerate(looks) if not look.black] or list(range(len(looks)))
    least_contrast = _FADING * max(looks[i].contrast for i in lit)
    clear = [i for i in lit if looks[i].contrast >= least_contrast]
    return min(
        clear, key=lambda i: (drift(looks[i].layout, typical) + 4) / (looks[i].sharpness + 1)
    )
