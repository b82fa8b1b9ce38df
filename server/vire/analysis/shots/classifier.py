"""A small temporal convolutional network: frame measures in, kinds of step out."""

from functools import cache
from pathlib import Path

import numpy as np

from vire.analysis.shots.measures import centre

KINDS = ("none", "cut", "dissolve", "fade", "wipe")
"""What the step from one frame to the next can be part of."""
DILATIONS = (1, 2, 4, 8, 16, 1)
CONTEXT = sum(DILATIONS)
"""The number of earlier rows of measures on which a step's answer depends."""
WEIGHTS = Path(__file__).with_name("weights.npz")
# BLAS starts threads for larger products, and they then spin on the decoder's cores.
_ROWS_AT_ONCE = 16


def classify(measures: np.ndarray) -> np.ndarray:
    """For each frame, the probability of each of `KINDS` for the step into it."""
    weights = _weights()
    scores = run_network(weights, centre((measures - weights["mean"]) / weights["spread"]))
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def run_network(weights: dict[str, np.ndarray], inputs: np.ndarray) -> np.ndarray:
    def layer(name: str, rows: np.ndarray) -> np.ndarray:
        return _multiply(rows, weights[f"{name}.weight"]) + weights[f"{name}.bias"]

    state = layer("narrow", np.maximum(layer("first", inputs), 0))
    for number, reach in enumerate(DILATIONS):
        padded = np.zeros((len(state) + 2 * reach, state.shape[1]), np.float32)
        padded[reach:-reach] = state
        around = np.hstack([padded[: -2 * reach], state, padded[2 * reach :]])
        state = state + layer(f"mix.{number}", np.maximum(layer(f"look.{number}", around), 0))
    return layer("last", state)


def _multiply(rows: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    groups = np.zeros((-(-len(rows) // _ROWS_AT_ONCE), _ROWS_AT_ONCE, len(matrix)), np.float32)
    groups.reshape(-1, len(matrix))[: len(rows)] = rows
    return (groups @ matrix).reshape(-1, matrix.shape[1])[: len(rows)]


@cache
def _weights() -> dict[str, np.ndarray]:
    with np.load(WEIGHTS) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}
