"""Concepts taught by sound: from a few stored rows to log-odds for every row."""

import numpy as np

from vire.analysis.sound.discriminant import discriminant_scores, fit_discriminant
from vire.analysis.sound.features.rows import WIDTH, is_silent, scales, standard_scores
from vire.analysis.sound.gaussian import Model, fit_gaussian, log_ratio, select_features
from vire.errors import VireError

METHODS = ("discriminant", "gaussian")
"""The first is the default. The second is the paper's."""

_SELECTED = 8
_LOWEST = np.float32(-13)
_ROWS_AT_ONCE = 8192
# A model flatters its own examples. New ones score as if this many had been ordinary rows.
_FLATTERY = 1.6
_USUAL_SHARE = 0.05
_ROUNDS = 20


def fit(method: str, positives: np.ndarray, negatives: np.ndarray, background: np.ndarray) -> Model:
    """`background` is a sample of the library, of any size, and may hold positives."""
    if method not in METHODS:
        raise VireError(f"Sound is taught by {' or '.join(METHODS)}, not by {method!r}.")
    positives, negatives, background = map(_audible, (positives, negatives, background))
    if not len(positives):
        raise VireError("The examples are silent, so they cannot teach a sound.")
    # A small library cannot say what sound is usually like.
    background = np.vstack([background, scales()["everyday"][len(background) :]])
    if method == "gaussian":
        model = _fit_gaussian(positives, negatives, background)
    else:
        model = fit_discriminant(positives, negatives, background)
    line = _calibration(*(_scores(model, rows) for rows in (positives, negatives, background)))
    return {**model, "calibration": np.array(line, np.float32)}


def log_odds(model: Model, rows: np.ndarray) -> np.ndarray:
    """Digital silence never has the concept."""
    slope, threshold = model["calibration"]
    odds = slope * (_scores(model, rows) - threshold)
    odds[is_silent(rows)] = -np.inf
    return np.maximum(odds, _LOWEST)


def _audible(rows: np.ndarray) -> np.ndarray:
    rows = np.asarray(rows, np.uint8).reshape(-1, WIDTH)
    return rows[~is_silent(rows)]


def _fit_gaussian(positives: np.ndarray, negatives: np.ndarray, background: np.ndarray) -> Model:
    # Repeated, so that the negatives weigh up to as much as the background.
    repeats = max(1, len(background) // (len(negatives) + len(positives)))
    others = np.vstack([np.repeat(negatives, repeats, axis=0), background])
    classes = standard_scores(positives), standard_scores(others)
    return fit_gaussian(*classes, select_features(*classes, _SELECTED))


def _scores(model: Model, rows: np.ndarray) -> np.ndarray:
    if "features" not in model:
        return discriminant_scores(model, rows)
    scores = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        scores[part] = log_ratio(model, standard_scores(rows[part][:, model["features"]]))
    # Far from the examples the ratio falls as a square, which no line could calibrate.
    return np.arcsinh(scores / 8)


def _calibration(
    positives: np.ndarray, negatives: np.ndarray, background: np.ndarray
) -> tuple[float, float]:
    """The slope, and the score of an even chance.

    The background's scores are taken for a mixture of two bells of one width, of which the
    upper lies where new positives are expected. Its share is found by expectation-maximisation.
    """
    lower, variance, share = background.mean(), background.var() + 1e-9, _USUAL_SHARE
    upper = (positives.sum() + _FLATTERY * lower) / (len(positives) + _FLATTERY)
    for _ in range(_ROUNDS):
        slope = max(upper - lower, np.sqrt(variance)) / variance
        threshold = (upper + lower) / 2 - np.log(share / (1 - share)) / slope
        ours = (1 + np.tanh(slope * (background - threshold) / 2)) / 2
        share = np.clip(ours.mean(), _USUAL_SHARE / 5, 0.8)
        lower = np.average(background, weights=1 - ours + 1e-6)
        variance = np.average(np.square(background - lower), weights=1 - ours + 1e-6) + 1e-9
    # What the user has said stands: most negatives lie under the threshold, and positives over.
    if len(negatives):
        threshold = max(threshold, np.quantile(negatives, 0.8) + 0.5 / slope)
    return slope, min(threshold, np.quantile(positives, 0.1) - 0.5 / slope)
