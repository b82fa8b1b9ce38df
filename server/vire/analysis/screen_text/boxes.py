"""Upright rectangles of whole pixels."""

from typing import NamedTuple

import numpy as np


class Box(NamedTuple):
    """`right` and `bottom` are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, points: np.ndarray) -> "Box":
        return cls(*np.rint([*points.min(axis=0), *points.max(axis=0)]).astype(int).tolist())

    @classmethod
    def of(cls, image: np.ndarray) -> "Box":
        return cls(0, 0, image.shape[1], image.shape[0])

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def pixels(self) -> tuple[slice, slice]:
        """Indexes the part of an image that this box covers."""
        left, top, right, bottom = (max(0, side) for side in self)
        return slice(top, bottom), slice(left, right)

    def grown(self, x: int, y: int) -> "Box":
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def __and__(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def __or__(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))


def merge_overlapping(boxes: list[Box]) -> list[Box]:
    """Boxes that cover the given ones and do not overlap."""
    merged: list[Box] = []
    for box in boxes:
        while touched := [other for other in merged if (other & box).area]:
            for other in touched:
                merged.remove(other)
                box |= other
        merged.append(box)
    return merged
