"""Shots as vectors of concept confidences, and the choice of which concepts to use."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vire.analysis.scenes.rows import Floats, as_rows
from vire.errors import VireError


def pool_keyframes(confidences: ArrayLike, keyframe_counts: ArrayLike) -> Floats:
    """Each concept's highest confidence in each shot.

    `confidences` has a row per keyframe, in order; `keyframe_counts` has a number per shot.
    """
    rows, counts = as_rows(confidences, "confidences"), np.asarray(keyframe_counts, np.intp)
    if counts.ndim != 1 or (counts < 1).any() or counts.sum() != len(rows):
        raise VireError(f"every shot needs a keyframe, and the counts must add up to {len(rows)}")
    return np.maximum.reduceat(rows, np.cumsum(counts) - counts, axis=0)


def normalise_confidences(confidences: Floats) -> Floats:
    """Divide each concept by its highest value in the video, so that timid detectors count too.

    A column with negative values is first raised to start at zero.
    """
    raised = confidences - confidences.min(axis=0, initial=0)
    highest = raised.max(axis=0, initial=0)
    return raised / np.where(highest > 0, highest, 1)


def best_concepts(
    confidences: ArrayLike, labels: ArrayLike, count: int, by: Literal["ap", "delta-ap"]
) -> NDArray[np.intp]:
    """The columns of the `count` best detectors, best first.

    `labels` says whether each picture (row) shows each concept (column). Delta-AP is average
    precision less that of guessing, which is the concept's frequency, so it does not favour
    common concepts. Concepts that no picture shows come last.
    """
    from sklearn.metrics import average_precision_score

    scores, shown = as_rows(confidences, "confidences"), np.asarray(labels, bool)
    if shown.shape != scores.shape:
        raise VireError(f"the labels have shape {shown.shape}, but confidences {scores.shape}")
    if not 1 <= count <= scores.shape[1]:
        raise VireError(f"cannot choose {count} of {scores.shape[1]} concepts")
    if by not in ("ap", "delta-ap"):
        raise VireError(f"concepts are chosen by ap or delta-ap, not {by}")
    merit = np.full(scores.shape[1], -np.inf)
    for concept in np.flatnonzero(shown.any(axis=0)):
        chance = shown[:, concept].mean() if by == "delta-ap" else 0
        merit[concept] = average_precision_score(shown[:, concept], scores[:, concept]) - chance
    return np.argsort(-merit, kind="stable")[:count]
