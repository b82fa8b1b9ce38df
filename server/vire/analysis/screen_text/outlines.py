"""From the detector's map to the outlines of lines, and from an outline to a level strip."""

from dataclasses import dataclass

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box

# The detector marks each line shrunk to a core (Liao et al., Differentiable Binarization).
# These are the values that the network is published with.
_CORE_PROBABILITY = 0.3
_REGROWTH = 1.6


@dataclass(frozen=True)
class Outline:
    corners: np.ndarray
    """Four (x, y) points, clockwise from the top left of the text."""
    score: float
    """The detector's mean probability over the core."""

    @property
    def box(self) -> Box:
        return Box.around(self.corners)

    @property
    def length(self) -> float:
        return float(np.linalg.norm(self.corners[1] - self.corners[0]))

    @property
    def height(self) -> float:
        return float(np.linalg.norm(self.corners[3] - self.corners[0]))

    def moved(self, x: int, y: int) -> "Outline":
        return Outline(self.corners + np.array([x, y]), self.score)

    def placed(self, region: Box, size: tuple[int, int]) -> "Outline":
        """This outline, found in a picture of `region` at `size`, in the region's own terms."""
        scale = np.divide((region.width, region.height), size)
        return Outline(self.corners * scale + region[:2], self.score)


def trace_outlines(text_map: np.ndarray) -> list[Outline]:
    cores = cv2.dilate((text_map > _CORE_PROBABILITY).view(np.uint8), np.ones((2, 2), np.uint8))
    contours, _ = cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [_outline(contour, text_map) for contour in contours if len(contour) > 2]


def _outline(contour: np.ndarray, text_map: np.ndarray) -> Outline:
    centre, (length, thickness), angle = cv2.minAreaRect(contour)
    x, y, width, height = cv2.boundingRect(contour)
    core = np.zeros((height, width), np.uint8)
    cv2.drawContours(core, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
    score = cv2.mean(text_map[y : y + height, x : x + width], core)[0]
    growth = _REGROWTH * length * thickness / (length + thickness)
    corners = cv2.boxPoints((centre, (length + growth, thickness + growth), angle))
    return Outline(_from_top_left(corners), score)


def _from_top_left(corners: np.ndarray) -> np.ndarray:
    """Text runs along the side nearest to level, or downwards if the line is a column."""
    sides = np.roll(corners, -1, axis=0) - corners
    lengths = np.linalg.norm(sides, axis=1)
    first = int(np.argmax(sides[:, 0] / np.maximum(lengths, 1e-6)))
    is_column = lengths[(first + 1) % 4] > 1.5 * lengths[first]
    return np.roll(corners, -first - int(is_column), axis=0)


def cut_strip(picture: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """What lies within `corners`, turned level."""
    along, down = corners[1] - corners[0], corners[3] - corners[0]
    width, height = (max(1, round(float(np.linalg.norm(side)))) for side in (along, down))
    source = np.column_stack([along / width, down / height, corners[0]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        picture, source, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
