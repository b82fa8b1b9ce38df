"""What the times of shots say about scenes. `times` has a row per shot: its start and end."""

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.rows import Floats, Starts, as_rows
from vire.errors import VireError

SHORTEST_SCENE = 2.0
# As a log of the video's median. Beyond it, a shot's length is no further evidence.
_MOST_UNUSUAL_LENGTH = 1.2
_LONGEST_GAP = 3.0
_INSTANT = 0.001


def as_times(times: ArrayLike, shots: int) -> Floats:
    rows = as_rows(times, "times")
    if rows.shape != (shots, 2):
        raise VireError(f"times must hold a start and an end for each of {shots} shots")
    if (rows[:, 1] < rows[:, 0]).any() or (np.diff(rows[:, 0]) < 0).any():
        raise VireError("shots must be in order of time, and none may end before it starts")
    return rows


def timing_cues(times: Floats) -> Floats:
    """A row per boundary: how long the shots beside it are, and the gap between them.

    Scenes open and close on long shots, and a fade or a black pause leaves a gap.
    """
    starts, ends = times.T
    lengths = np.log(ends - starts + _INSTANT)
    unusual = np.clip(lengths - np.median(lengths), -_MOST_UNUSUAL_LENGTH, _MOST_UNUSUAL_LENGTH)
    gaps = np.clip(starts[1:] - ends[:-1], 0, _LONGEST_GAP)
    return np.column_stack([unusual[:-1] + unusual[1:], np.log1p(4 * gaps)])


def without_brief_scenes(starts: Starts, odds: Floats, times: Floats) -> Starts:
    """Of two starts within SHORTEST_SCENE, keep the likelier. `odds` has a value per boundary."""
    shortest, kept = SHORTEST_SCENE - _INSTANT, [0]
    for start in starts[times[-1, 1] - times[starts, 0] >= shortest].tolist():
        if times[start, 0] - times[kept[-1], 0] >= shortest:
            kept.append(start)
        elif len(kept) > 1 and odds[start - 1] > odds[kept[-1] - 1]:
            kept[-1] = start
    return np.array(kept, np.intp)
