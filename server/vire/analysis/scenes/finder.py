"""The default way to group shots into scenes: a small logistic model of each boundary."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.cues import describe_shots, has_scenes, picture_cues, strongest_links
from vire.analysis.scenes.neighbours import Neighbours
from vire.analysis.scenes.rows import Floats, Starts, shot_rows, starts_where
from vire.analysis.scenes.timing import as_times, timing_cues, without_brief_scenes

# Fewer shots cannot show, beyond chance, that they fall into groups.
MIN_SHOTS = 5
# The log odds that a start needs are set by its video, within limits that lie just beyond those
# of labelled films. So a video of very short or very long scenes gets no fixed share of starts.
BAR_LIMITS = (-2.3, -1.25)
# A sharp change of scene raises the odds on both sides of it too, so a boundary is passed over
# when the one beside it leads by this much.
MAX_LEAD = 2.0


class BoundaryModel(NamedTuple):
    weights: tuple[float, ...]
    intercept: float
    # In standard deviations above the video's mean log odds.
    threshold: float

    def log_odds(self, cues: Floats) -> Floats:
        return cues @ self.weights + self.intercept

    def starts(self, cues: Floats) -> Starts:
        odds = self.log_odds(cues)
        bar = np.clip(odds.mean() + self.threshold * odds.std(), *BAR_LIMITS)
        padded = np.pad(odds, 1, "edge")
        lead = np.maximum(padded[:-2], padded[2:]) - odds
        return starts_where(np.append(True, (odds > bar) & (lead < MAX_LEAD)))


# Printed by `python -m training.scenes`.
MODEL = BoundaryModel(weights=(4.86, -7.26, -0.79, 2.05), intercept=-2.2, threshold=0.8)
TIMED_MODEL = BoundaryModel(
    weights=(5.32, -7.1, -0.74, 2.16, 0.63, 0.61), intercept=-2.62, threshold=0.8
)


def find_scenes(
    colour: ArrayLike,
    semantic: ArrayLike,
    times: ArrayLike | None = None,
    unrelated_below: float | None = None,
) -> Starts:
    """The index of each scene's first shot, starting with 0 unless there are no shots.

    Both arrays have a row per shot, of any width, scale and offset. `times` has each shot's
    start and end in seconds.

    Shots are judged against their own video, so a single setting and a string of unrelated
    shots look alike, and both are one scene. `unrelated_below` tells them apart: it is the
    cosine below which two rows of `semantic` have nothing to do with each other.
    """
    colour, semantic = shot_rows(colour, semantic)
    spans = None if times is None else as_times(times, len(colour))
    if len(colour) < 2:
        return np.arange(len(colour))
    starts, odds = np.arange(1), np.zeros(len(colour) - 1)
    if (cues := boundary_cues(colour, semantic, spans)) is not None:
        model = MODEL if spans is None else TIMED_MODEL
        starts, odds = model.starts(cues), model.log_odds(cues)
    if unrelated_below is not None:
        starts = np.union1d(starts, np.flatnonzero(strongest_links(semantic) < unrelated_below) + 1)
    return starts if spans is None else without_brief_scenes(starts, odds, spans)


def boundary_cues(colour: Floats, semantic: Floats, times: Floats | None) -> Floats | None:
    """The model's input, with a row per boundary; None if the shots fall into no groups."""
    if len(colour) < MIN_SHOTS:
        return None
    rows = describe_shots(colour, semantic)
    near = Neighbours(rows)
    if not has_scenes(near):
        return None
    cues = picture_cues(rows, near)
    return cues if times is None else np.hstack([cues, timing_cues(times)])
