"""How well log-odds rank pictures, and whether the chances that they state come true."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import average_precision_score

COLUMNS = ["MAP", "Log loss", "Calibration error", "Precision at 0.5", "Recall at 0.5"]

_FEWEST = 5
_BIN_EDGES = (0.1, 0.3, 0.5, 0.7, 0.9)


def mean_average_precision(truth: np.ndarray, scores: np.ndarray) -> float:
    """Both have a row per picture and a column per concept. Those seldom shown are left out."""
    common = truth.sum(axis=0) >= _FEWEST
    return float(average_precision_score(truth[:, common], scores[:, common]))


def figures(truth: np.ndarray, log_odds: np.ndarray) -> list[float]:
    """A value for each of COLUMNS."""
    loss = np.logaddexp(0, np.where(truth, -log_odds, log_odds)).mean()
    claimed = log_odds >= 0
    return [
        mean_average_precision(truth, log_odds),
        float(loss),
        calibration_error(truth, expit(log_odds)),
        float(truth[claimed].mean()),
        float(claimed[truth].mean()),
    ]


def calibration_error(truth: np.ndarray, chances: np.ndarray) -> float:
    """The mean gap between stated and true chance, over five bands that each count alike.

    Counted by pictures, the many that are rightly near 0 would hide any fault.
    """
    bands = np.digitize(chances, _BIN_EDGES)
    inside = [bands == band for band in np.unique(bands) if band]
    return float(np.mean([abs(truth[own].mean() - chances[own].mean()) for own in inside]))
