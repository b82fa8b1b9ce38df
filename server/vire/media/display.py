"""How a stored picture is turned, mirrored and stretched for viewing."""

from dataclasses import dataclass
from fractions import Fraction

import av
import numpy as np
from av.sidedata.sidedata import Type


@dataclass(frozen=True)
class Display:
    width: int
    height: int
    transposed: bool = False
    flip_x: bool = False
    flip_y: bool = False

    @classmethod
    def of(cls, picture: av.VideoFrame, pixel_aspect: Fraction | None) -> "Display":
        width, height = max(1, round(picture.width * (pixel_aspect or 1))), picture.height
        matrix = picture.side_data.get(Type.DISPLAYMATRIX)
        if matrix is None:
            return cls(width, height)
        # The matrix shows the stored point (x, y) at (ax + cy, bx + dy).
        a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist()
        if abs(b) > abs(a):
            return cls(height, width, transposed=True, flip_x=c < 0, flip_y=b < 0)
        return cls(width, height, flip_x=a < 0, flip_y=d < 0)

    def fitted(self, longest_side: int) -> tuple[int, int]:
        """The displayed size, reduced if need be to `longest_side`."""
        factor = min(1.0, longest_side / max(self.width, self.height))
        return max(1, round(self.width * factor)), max(1, round(self.height * factor))

    def stored(self, size: tuple[int, int]) -> tuple[int, int]:
        """The size that a stored picture needs in order to be displayed at `size`."""
        return size[::-1] if self.transposed else size

    def upright(self, image: np.ndarray) -> np.ndarray:
        if self.transposed:
            image = image.swapaxes(0, 1)
        return np.ascontiguousarray(image[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1])
