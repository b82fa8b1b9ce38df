"""Scenes by the votes of many transition graphs, on colour and on concepts.

Mezaris, Sidiropoulos, Dimou and Kompatsiaris, "On the use of visual soft semantics for video
temporal decomposition to scenes". The paper's V is `weight` here, and its T is `threshold`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vire.analysis.scenes.accuracy import score_scenes
from vire.analysis.scenes.confidences import normalise_confidences
from vire.analysis.scenes.graphs import MAX_GAP, banded_distances, graph_votes
from vire.analysis.scenes.rows import Floats, Starts, as_starts, shot_rows, starts_where
from vire.errors import VireError

GRAPHS = 1000
THRESHOLDS = np.arange(1, 100) / 100


class Votes(NamedTuple):
    """For each shot, the share of each kind of graph in which it opens a scene."""

    colour: Floats
    concepts: Floats

    def scenes(self, weight: float = 0.5, threshold: float = 0.5) -> Starts:
        """The first shot of each scene: where V·colour + (1 − V)·concepts exceeds T."""
        if not (0 <= weight <= 1 and 0 <= threshold <= 1):
            raise VireError(f"V and T must be from 0 to 1, not {weight} and {threshold}")
        return starts_where(weight * self.colour + (1 - weight) * self.concepts > threshold)


def count_votes(histograms: ArrayLike, confidences: ArrayLike, seed: int = 0) -> Votes:
    """Poll the graphs, given each shot's HSV histogram and pooled concept confidences."""
    colour, concepts = shot_rows(histograms, confidences)
    random = np.random.default_rng(seed)
    colour_band = banded_distances(colour, MAX_GAP, False)
    concept_band = banded_distances(normalise_confidences(concepts), MAX_GAP, True)
    return Votes(*(graph_votes(band, GRAPHS, random) for band in (colour_band, concept_band)))


def fit_weight(votes: Votes, truth: ArrayLike) -> float:
    """The V, from 0 to 1, whose mixture of votes is closest to the truth by least squares."""
    opens_scene = np.zeros(len(votes.colour))
    opens_scene[as_starts(truth, len(opens_scene))] = 1
    difference = votes.colour - votes.concepts
    if not difference.any():
        return 0.5
    weight = difference @ (opens_scene - votes.concepts) / (difference @ difference)
    return float(np.clip(weight, 0, 1))


def f_by_threshold(votes: Votes, truth: ArrayLike, weight: float) -> Floats:
    """F at each of `THRESHOLDS`."""
    shots = len(votes.colour)
    return np.array([score_scenes(truth, votes.scenes(weight, t), shots).f for t in THRESHOLDS])


def fit_threshold(votes: Votes, truth: ArrayLike, weight: float) -> float:
    """The T with the best F; of several, the middle one, which leaves room on both sides."""
    scores = f_by_threshold(votes, truth, weight)
    best = THRESHOLDS[scores == scores.max()]
    return float(best[len(best) // 2])
