"""A tiny copy of a picture, read straight from the decoder's planes."""

import re
from functools import cache

import av
import cv2
import numpy as np
from av.video.plane import VideoPlane

from vire.analysis.shots.measures import SIDE

_PLANAR_YUV = re.compile(r"yuv[aj]?4\d\dp(?:(\d+)le)?")


def is_readable(picture: av.VideoFrame) -> bool:
    """Whether `miniature` takes this picture as it is. Nearly every codec's output passes."""
    return _bits(picture.format.name) is not None and picture.planes[0].line_size > 0


def miniature(picture: av.VideoFrame) -> np.ndarray:
    """Y, U and V as 3 × SIDE × SIDE bytes.

    A luma pixel is the mean of 16 spread samples, so the cost is the same at any resolution.
    """
    bits = _bits(picture.format.name) or 8
    sample = np.uint8 if bits == 8 else np.uint16
    y, u, v = (_pixels(plane, sample) for plane in picture.planes[:3])
    small = np.empty((3, SIDE, SIDE), sample)
    cv2.resize(cv2.resize(y, (2 * SIDE, 2 * SIDE)), (SIDE, SIDE), small[0])
    cv2.resize(u, (SIDE, SIDE), small[1])
    cv2.resize(v, (SIDE, SIDE), small[2])
    return small if bits == 8 else (small >> (bits - 8)).astype(np.uint8)


@cache
def _bits(pixel_format: str) -> int | None:
    match = _PLANAR_YUV.fullmatch(pixel_format)
    return int(match[1] or 8) if match else None


def _pixels(plane: VideoPlane, sample: type[np.unsignedinteger]) -> np.ndarray:
    strides = (plane.line_size, np.dtype(sample).itemsize)
    return np.ndarray((plane.height, plane.width), sample, memoryview(plane), 0, strides)
