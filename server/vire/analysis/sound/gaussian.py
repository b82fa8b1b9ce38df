"""The quadratic Gaussian classifier, with forward selection of its features.

Rows are standard scores. A model is the two classes' log-likelihood ratio, as a quadratic form.
"""

from collections.abc import Sequence

import numpy as np

Model = dict[str, np.ndarray]

# A few examples cannot tell a covariance, so each class is also given this many imagined rows,
# spread like all sound.
_IMAGINED = 8
_LEAST_VARIANCE = 0.05


def select_features(positives: np.ndarray, negatives: np.ndarray, count: int) -> list[int]:
    """One by one, whichever most widens the Bhattacharyya distance between the classes."""
    (ours, our_spread), (theirs, their_spread) = _classes(positives, negatives)
    chosen: list[int] = []
    for _ in range(min(count, len(ours))):
        trials = np.array([[*chosen, n] for n in range(len(ours)) if n not in chosen])
        blocks = trials[:, :, None], trials[:, None, :]
        first, second = our_spread[blocks], their_spread[blocks]
        both, gaps = (first + second) / 2, (ours - theirs)[trials]
        apart = np.vecdot(gaps, np.linalg.solve(both, gaps[..., None])[..., 0]) / 8
        unlike = _log_volume(both) - (_log_volume(first) + _log_volume(second)) / 2
        chosen = trials[np.argmax(apart + unlike)].tolist()
    return chosen


def fit_gaussian(positives: np.ndarray, negatives: np.ndarray, features: Sequence[int]) -> Model:
    classes = _classes(positives[:, features], negatives[:, features])
    ours, theirs = (_log_likelihood(*each) for each in classes)
    terms = {name: np.asarray(ours[name] - theirs[name], np.float32) for name in ours}
    return {"features": np.array(features), **terms}


def log_ratio(model: Model, selected: np.ndarray) -> np.ndarray:
    """`selected` holds only the model's `features`, in their order."""
    return np.vecdot(selected @ model["squares"] + model["slopes"], selected) + model["constant"]


def _classes(positives: np.ndarray, negatives: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Each one's mean and covariance."""
    floor = _LEAST_VARIANCE * np.eye(positives.shape[1])
    usual = _scatter(np.vstack([positives, negatives])) / (len(positives) + len(negatives))
    imagined = _IMAGINED * (usual + np.diag(usual.diagonal())) / 2
    return [
        (rows.mean(axis=0), (_scatter(rows) + imagined) / (len(rows) - 1 + _IMAGINED) + floor)
        for rows in (positives, negatives)
    ]


def _scatter(rows: np.ndarray) -> np.ndarray:
    centred = rows - rows.mean(axis=0, dtype=float)
    return centred.T @ centred


def _log_volume(covariance: np.ndarray) -> np.ndarray:
    return np.linalg.slogdet(covariance)[1] / 2


def _log_likelihood(mean: np.ndarray, covariance: np.ndarray) -> Model:
    precision = np.linalg.inv(covariance)
    constant = -mean @ precision @ mean / 2 - _log_volume(covariance)
    return {"squares": -precision / 2, "slopes": precision @ mean, "constant": constant}
