"""The default way to group shots into scenes: a small logistic model of each boundary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.cues import describe_shots, has_scenes, length_cue, picture_cues
from vire.analysis.scenes.neighbours import Neighbours
from vire.analysis.scenes.rows import Floats, Starts, shot_rows, starts_where
from vire.errors import VireError

# Fewer shots cannot show, beyond chance, that they fall into groups.
MIN_SHOTS = 5
# However it compares with the rest of the video, no scene starts at lower log odds than these.
MIN_LOG_ODDS = -2.5


class BoundaryModel(NamedTuple):
    weights: tuple[float, ...]
    intercept: float
    # In standard deviations above the video's mean log odds.
    threshold: float

    def starts(self, cues: Floats) -> Starts:
        odds = cues @ self.weights + self.intercept
        bar = max(odds.mean() + self.threshold * odds.std(), MIN_LOG_ODDS)
        return starts_where(np.append(True, odds > bar))


# Printed by `python -m training.scenes`.
PICTURE_MODEL = BoundaryModel(weights=(4.86, -7.26, -0.79, 2.05), intercept=-2.2, threshold=0.85)
TIMED_MODEL = BoundaryModel(weights=(5.32, -7.1, -0.77, 2.21, 0.47), intercept=-2.59, threshold=0.9)


def find_scenes(
    colour: ArrayLike, semantic: ArrayLike, *, durations: ArrayLike | None = None
) -> Starts:
    """The index of each scene's first shot, starting with 0 unless there are no shots.

    `colour` and `semantic` have a row per shot, of any width, scale and offset.
    `durations`, the length of each shot in any unit, makes the answer a little better.
    A video in which close shots are no more alike than distant ones is one scene.
    """
    colour, semantic = shot_rows(colour, semantic)
    cues = boundary_cues(colour, semantic, _checked(durations, len(colour)))
    if cues is None:
        return np.arange(min(len(colour), 1))
    return (PICTURE_MODEL if durations is None else TIMED_MODEL).starts(cues)


def boundary_cues(colour: Floats, semantic: Floats, durations: Floats | None) -> Floats | None:
    """The model's input, with a row per boundary; None if the video is a single scene."""
    if len(colour) < MIN_SHOTS:
        return None
    rows = describe_shots(colour, semantic)
    near = Neighbours(rows)
    if not has_scenes(near):
        return None
    cues = picture_cues(rows, near)
    return cues if durations is None else np.column_stack([cues, length_cue(durations)])


def _checked(durations: ArrayLike | None, shots: int) -> Floats | None:
    if durations is None:
        return None
    lengths = np.asarray(durations, np.float64)
    if lengths.shape != (shots,) or not (np.isfinite(lengths) & (lengths >= 0)).all():
        raise VireError(f"durations must be {shots} finite numbers, none of them negative")
    return lengths
