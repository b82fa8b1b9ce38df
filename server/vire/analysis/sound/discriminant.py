"""Logistic regression on a row's features and on its likeness to a few of the examples.

The features generalise from the examples. The likenesses let a concept have several forms.
"""

import numpy as np

from vire.analysis.kernel import kernel
from vire.analysis.sound.features.rows import CENTRE, UNIT, WIDTH, standard_scores
from vire.analysis.sound.gaussian import Model

# Each one costs a scan of the library.
_MOST_POSITIVE_LANDMARKS = 8
_MOST_NEGATIVE_LANDMARKS = 4
_COARSENESS = 5
_LIKENESS = 7 * np.exp(-2.0 / (UNIT * WIDTH) * np.arange(0, 256 * WIDTH, 2**_COARSENESS))
_LIKENESS = _LIKENESS.astype(np.float32)
_PENALTY = 5.0
_NEWTON_STEPS = 6
_LARGEST_WEIGHT = 2**14


def fit_discriminant(positives: np.ndarray, negatives: np.ndarray, background: np.ndarray) -> Model:
    """All are stored rows. The background counts as one class with the negatives, but faintly."""
    landmarks = np.vstack(
        [
            _representatives(positives, _MOST_POSITIVE_LANDMARKS),
            _representatives(negatives, _MOST_NEGATIVE_LANDMARKS),
        ]
    )
    rows = np.vstack([positives, negatives, background])
    likeness = _LIKENESS[_distances(rows, landmarks) >> _COARSENESS]
    inputs = np.hstack([standard_scores(rows), likeness, np.ones((len(rows), 1))])
    sizes = [len(positives), len(negatives), len(background)]
    shares = np.repeat([1, 1, len(positives) / len(background)], sizes)
    weights = _regression(inputs, np.arange(len(rows)) < len(positives), shares)
    step = max(np.abs(weights[:WIDTH]).max(), 1e-9) / _LARGEST_WEIGHT
    return {
        "slopes": np.rint(weights[:WIDTH] / step).astype(np.int16),
        "step": np.array(step / UNIT, np.float32),
        "landmarks": landmarks,
        "pulls": weights[WIDTH:-1].astype(np.float32),
    }


def discriminant_scores(model: Model, rows: np.ndarray) -> np.ndarray:
    terms = model["slopes"], float(model["step"]), model["landmarks"], model["pulls"]
    return _scan(np.ascontiguousarray(rows), *terms, _LIKENESS)


@kernel
def _scan(
    rows: np.ndarray,
    slopes: np.ndarray,
    step: float,
    landmarks: np.ndarray,
    pulls: np.ndarray,
    likeness: np.ndarray,
) -> np.ndarray:
    scores = np.empty(len(rows), np.float32)
    for r in range(len(rows)):
        # Every step is held to 32 bits, which is what lets it compile to vector code.
        total = np.int32(0)
        for i in range(WIDTH):
            centred = np.int32(np.int32(rows[r, i]) - CENTRE)
            total = np.int32(total + np.int32(centred * np.int32(slopes[i])))
        score = step * total
        for n in range(len(landmarks)):
            distance = np.int32(0)
            for i in range(WIDTH):
                difference = np.int32(np.int32(rows[r, i]) - np.int32(landmarks[n, i]))
                distance = np.int32(distance + np.int32(abs(difference)))
            score += pulls[n] * likeness[distance >> _COARSENESS]
        scores[r] = score
    return scores


def _distances(rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    return np.abs(rows[:, None].astype(np.int16) - others).sum(axis=2)


def _representatives(rows: np.ndarray, most: int) -> np.ndarray:
    """The centres of k-means clusters, begun from rows that lie far apart."""
    if len(rows) <= most:
        return rows
    centres = rows[:1]
    while len(centres) < most:
        centres = np.vstack([centres, rows[_distances(rows, centres).min(axis=1).argmax()]])
    for _ in range(3):
        nearest = _distances(rows, centres).argmin(axis=1)
        means = [rows[nearest == n].mean(axis=0) for n in np.unique(nearest)]
        centres = np.rint(means).astype(np.uint8)
    return centres


def _regression(inputs: np.ndarray, wanted: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """By Newton's method. The last input is the constant, which goes all but unpenalised."""
    penalty = np.diag([_PENALTY] * (inputs.shape[1] - 1) + [1e-3])
    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(inputs @ weights / 2)) / 2
        gradient = inputs.T @ (shares * (chances - wanted)) + penalty @ weights
        curvature = (inputs.T * (shares * chances * (1 - chances))) @ inputs + penalty
        weights -= np.linalg.solve(curvature, gradient)
    return weights
