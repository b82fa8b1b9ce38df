"""The default way to group shots into scenes: a small logistic model of each boundary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.cues import describe_shots, has_scenes, picture_cues
from vire.analysis.scenes.neighbours import Neighbours
from vire.analysis.scenes.rows import Floats, Starts, shot_rows, starts_where

# Fewer shots cannot show, beyond chance, that they fall into groups.
MIN_SHOTS = 5
# However it compares with the rest of the video, no scene starts at lower log odds than these.
MIN_LOG_ODDS = -2.3
# A sharp change of scene raises the odds on both sides of it too, so a boundary is passed over
# when the one beside it leads by this much.
MAX_LEAD = 2.0


class BoundaryModel(NamedTuple):
    weights: tuple[float, ...]
    intercept: float
    # In standard deviations above the video's mean log odds.
    threshold: float

    def starts(self, cues: Floats) -> Starts:
        odds = cues @ self.weights + self.intercept
        bar = max(odds.mean() + self.threshold * odds.std(), MIN_LOG_ODDS)
        padded = np.pad(odds, 1, "edge")
        lead = np.maximum(padded[:-2], padded[2:]) - odds
        return starts_where(np.append(True, (odds > bar) & (lead < MAX_LEAD)))


# Printed by `python -m training.scenes`.
MODEL = BoundaryModel(weights=(4.86, -7.26, -0.79, 2.05), intercept=-2.2, threshold=0.8)


def find_scenes(colour: ArrayLike, semantic: ArrayLike) -> Starts:
    """The index of each scene's first shot, starting with 0 unless there are no shots.

    Both arrays have a row per shot, of any width, scale and offset. A video in which close
    shots are no more alike than distant ones is one scene, be it a single setting or a
    string of unrelated shots.
    """
    colour, semantic = shot_rows(colour, semantic)
    cues = boundary_cues(colour, semantic)
    return np.arange(min(len(colour), 1)) if cues is None else MODEL.starts(cues)


def boundary_cues(colour: Floats, semantic: Floats) -> Floats | None:
    """The model's input, with a row per boundary; None if the video is a single scene."""
    if len(colour) < MIN_SHOTS:
        return None
    rows = describe_shots(colour, semantic)
    near = Neighbours(rows)
    return picture_cues(rows, near) if has_scenes(near) else None
