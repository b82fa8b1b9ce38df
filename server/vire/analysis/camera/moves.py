"""What the camera did in a shot, from its steps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from vire.analysis.confidence import to_bytes

if TYPE_CHECKING:  # search needs NAMES, but not OpenCV
    from vire.analysis.camera.tracking import Step

DIRECTIONS = ("pan-left", "pan-right", "tilt-up", "tilt-down", "zoom-in", "zoom-out")
NAMES = ("camera-still", "camera-pan", "camera-tilt", "camera-zoom", *DIRECTIONS)
"""The columns of the stored feature."""

# From training/camera.py: for the columns of `cues`.
_SHIFT_WEIGHTS = (2.02, 1.47, -0.87, -0.47, -4.85)
_ZOOM_WEIGHTS = (3.76, 2.3, 0.28, -1.81, -5.48)

_AXES, _SIGNS = np.array([0, 0, 1, 1, 2, 2]), np.array([-1, 1, -1, 1, 1, -1])
# A move must last for this share of the shot and this long, if the shot does.
_GOOD_PART, _GOOD_SECONDS = 0.3, 1.5
# Speeds, in pictures a second: one that nobody sees, and a shake that nobody calls still.
_UNSEEN = 0.003
_UNSTEADY = 0.05
_UNKNOWN = np.array([-1.0, *[-3.0] * 3, *[-3.7] * 6])


def camera_motion(steps: Sequence[Step | None]) -> np.ndarray:
    """A byte of confidence for each of NAMES. None is a step that could not be followed."""
    followed = [step for step in steps if step]
    if not followed:
        return to_bytes(_UNKNOWN)
    found = cues(followed)
    directions = np.concatenate([found[:4] @ _SHIFT_WEIGHTS, found[4:] @ _ZOOM_WEIGHTS])
    kinds = np.logaddexp(directions[::2], directions[1::2])
    shaking = 3 * (found[:4, 2].max() - np.log(_UNSTEADY / _UNSEEN))
    # What cannot be followed is more often a wild move than none.
    lost = 16 * (0.55 - len(followed) / len(steps))
    still = -np.logaddexp.reduce([*kinds, shaking, lost])
    return to_bytes(np.array([still, *kinds, *directions]))


def cues(steps: Sequence[Step]) -> np.ndarray:
    """A row for each of DIRECTIONS.

    Logarithms of speeds: the best kept up for a good part of the shot, the part of that which
    every step shares, the shake, and the movement of other kinds meanwhile. Then a one.
    """
    table = np.array(steps)
    seconds, moves = table[:, 0], table[:, 1:]
    times = np.concatenate([[0], seconds.cumsum()])
    path = np.vstack([np.zeros(3), moves.cumsum(axis=0)])
    span = min(times[-1], max(_GOOD_SECONDS, _GOOD_PART * times[-1]))
    # Each stretch that is tried is cut in three.
    marks = np.linspace(0, times[-1] - span, len(times))[:, None] + np.linspace(0, span, 4)
    places = np.stack([np.interp(marks, times, axis) for axis in path.T], axis=2)
    thirds = np.diff(places, axis=1) * 3 / span
    signed = thirds[..., _AXES] * _SIGNS
    best = (signed.mean(axis=1) + signed.min(axis=1)).argmax(axis=0)
    own = signed[best, :, np.arange(6)]
    others = np.abs(thirds[best].mean(axis=1))
    others[np.arange(6), _AXES] = 0
    speeds = [own.mean(axis=1), own.min(axis=1), _shake(seconds, moves), others.max(axis=1)]
    # A short look sees a slow move no better than it sees noise.
    unseen = _UNSEEN * max(1, _GOOD_SECONDS / span)
    speeds = [np.maximum(speed, 0) / unseen for speed in speeds]
    return np.column_stack([*np.log1p(speeds), np.ones(6)])


def _shake(seconds: np.ndarray, moves: np.ndarray) -> np.ndarray:
    """How much speed changes from step to step. A hand shakes both ways, so the calmer counts."""
    if len(moves) < 2:
        return np.zeros(6)
    speeds = moves / seconds[:, None]
    right, down, closer = np.median(np.abs(np.diff(speeds, axis=0)), axis=0)
    return np.array([down, right, closer + min(right, down)])[_AXES]
