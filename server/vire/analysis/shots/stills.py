"""Cuts from one motionless picture to another: slides, title cards, plain colours.

The classifier lets these pass, because to it they look like captions or held drawings.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vire.analysis.shots.classifier import KINDS

_NOISE = 6
_MOST_NOISY_SHARE = 0.01
_CLEAR_CHANGE = 16
# Seconds of stillness on both sides. Animation holds a drawing for less.
_HOLD_IF_RECOLOURED = 0.3
_HOLD_IF_REDRAWN = 0.7
_FEWEST_STILL_STEPS = 2
_SURELY = dict(zip(KINDS, np.eye(len(KINDS)), strict=True))


@dataclass(frozen=True)
class _Change:
    step: int
    time: float
    hold: float = np.inf
    """How long stillness must follow for it to be a cut."""


class StillCuts:
    def __init__(self) -> None:
        self._cuts: list[tuple[int, int]] = []
        """Each one's step, and how far the stillness on either side is known to reach."""
        self._last = _Change(0, 0.0)
        self._stirred = bytearray()

    def add(self, miniatures: np.ndarray, times: Sequence[float], first_step: int) -> None:
        """The steps into all but the first of these miniatures, which are shown at `times`."""
        rows = miniatures.reshape(len(miniatures), -1)
        differences = cv2.absdiff(rows[1:], rows[:-1])
        self._stirred += differences.any(axis=1).tobytes()
        changed = np.count_nonzero(differences > _NOISE, axis=1)
        for n, moved in enumerate((changed > _MOST_NOISY_SHARE * miniatures[0, 0].size).tolist()):
            step, time, last = first_step + n, times[n], self._last
            held = time - last.time if step - last.step > _FEWEST_STILL_STEPS else 0.0
            if held >= last.hold:
                self._cuts.append((last.step, step - last.step))
                self._last = last = _Change(last.step, last.time)
            if moved:
                hold = (
                    _hold_needed(*miniatures[n : n + 2]) if held >= _HOLD_IF_RECOLOURED else np.inf
                )
                self._last = _Change(step, time, hold if held >= hold else np.inf)

    def overrule(self, chances: np.ndarray, first_step: int) -> None:
        """Write the cuts into the classifier's answer, whose rows begin at `first_step`."""
        self._cuts = [(step, reach) for step, reach in self._cuts if step + reach > first_step]
        steps = np.arange(len(chances)) + first_step
        for step, reach in self._cuts:
            chances[np.abs(steps - step) < reach - 1] = _SURELY["none"]
            chances[steps == step] = _SURELY["cut"]

    def is_frozen(self, first_step: int, last_step: int) -> bool:
        """Whether nothing at all changes; the classifier can imagine things in a plain colour."""
        return not any(self._stirred[first_step : last_step + 1])


def _hold_needed(before: np.ndarray, after: np.ndarray) -> float:
    """Infinite if something was merely added or taken away, or the light changed."""
    luma, u, v = cv2.absdiff(before.reshape(3, -1), after.reshape(3, -1)).astype(np.int16)
    details = [_detail(picture[0]) for picture in (before, after)]
    is_plain = max(detail.mean() for detail in details) < 0.02
    if np.mean(u + v + luma * is_plain > _CLEAR_CHANGE) > 0.6:
        return _HOLD_IF_RECOLOURED
    changed = luma + u + v > _CLEAR_CHANGE
    near_change = cv2.dilate(changed.reshape(before[0].shape).view(np.uint8), np.ones((2, 2))) > 0
    both_gone = all(np.sum(near_change & own) > 0.5 * own.sum() for own in details)
    relit = np.corrcoef(before[0].ravel(), after[0].ravel())[0, 1] > 0.95 if both_gone else False
    return _HOLD_IF_REDRAWN if both_gone and changed.mean() > 0.03 and not relit else np.inf


def _detail(luma: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(luma, cv2.MORPH_GRADIENT, np.ones((2, 2))) > _CLEAR_CHANGE
