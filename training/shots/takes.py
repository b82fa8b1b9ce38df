"""Unbroken stretches of openly licensed footage.

`takes.json` gives the first and last frame of each. It is model-labelled.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vire.media.video import open_video

SOURCE_SIDE = 96
BLACK = np.array([16, 128, 128], np.float32)


@dataclass(frozen=True)
class Take:
    frames: np.ndarray
    """Time × height × width × YUV."""
    rate: float
    weight: float
    """How often it is drawn: lively takes more often, and no one film most of the time."""


def load_takes(data: Path) -> list[Take]:
    takes = []
    for name, spans in json.loads(Path(__file__).with_name("takes.json").read_text()).items():
        frames, rate = _decode(data / name)
        for first, last in spans:
            take = _without_bars(frames[first : last + 1])
            motion = np.abs(np.diff(take[:, ::8, ::8, 0].astype(int), axis=0)).mean()
            weight = (len(take) * (motion + 0.5)) ** 0.5 / len(spans) ** 0.4
            takes.append(Take(take, rate, weight))
    return takes


def _decode(path: Path) -> tuple[np.ndarray, float]:
    with open_video(path) as video:
        size = (SOURCE_SIDE, SOURCE_SIDE)
        planes = [f.scale(f.picture, size, "yuv444p").to_ndarray() for f in video.frames()]
        return np.stack(planes).transpose(0, 2, 3, 1), video.frame_count / video.duration


def _without_bars(frames: np.ndarray) -> np.ndarray:
    lit = np.flatnonzero(frames[::4, ..., 0].max(axis=(0, 2)) > 20)
    is_letterboxed = len(lit) > SOURCE_SIDE // 2
    return np.ascontiguousarray(frames[:, lit[0] : lit[-1] + 1] if is_letterboxed else frames)
