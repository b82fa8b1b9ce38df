"""Scenes over a video's stored shots. The parts of one take are never parted."""

import numpy as np

from vire.analysis import meaning
from vire.analysis.scenes import find_scenes


def scene_numbers(
    timeline: np.ndarray, histograms: np.ndarray, embeddings: np.ndarray
) -> np.ndarray:
    """The scene of each stored shot, counted from 0."""
    firsts = take_starts(timeline)
    colour = mean_over_takes(timeline, histograms)
    semantic = meaning.unit(mean_over_takes(timeline, meaning.decode(embeddings)))
    scene_starts = firsts[find_scenes(colour, semantic)]
    return np.searchsorted(scene_starts, np.arange(len(timeline)), "right") - 1


def take_starts(timeline: np.ndarray) -> np.ndarray:
    return np.flatnonzero(np.diff(timeline["take"], prepend=-1))


def mean_over_takes(timeline: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Each part counts by its length."""
    firsts, seconds = take_starts(timeline), (timeline["end"] - timeline["start"])[:, None]
    return np.add.reduceat(rows * seconds, firsts) / np.add.reduceat(seconds, firsts)
