"""Checks on the arrays that scenes are found from."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from vire.errors import VireError

Floats = NDArray[np.float64]
Starts = NDArray[np.intp]


def as_rows(features: ArrayLike, name: str) -> Floats:
    rows = np.asarray(features, np.float64)
    if rows.ndim != 2:
        raise VireError(f"{name} must have two dimensions, but its shape is {rows.shape}")
    if not np.isfinite(rows).all():
        raise VireError(f"{name} holds values that are not finite")
    return rows


def shot_rows(colour: ArrayLike, semantic: ArrayLike) -> tuple[Floats, Floats]:
    """Both features as finite arrays with a row per shot."""
    first, second = as_rows(colour, "colour"), as_rows(semantic, "semantic")
    if len(first) != len(second):
        raise VireError(f"colour describes {len(first)} shots, but semantic {len(second)}")
    return first, second


def as_starts(starts: ArrayLike, shots: int) -> Starts:
    """The first shot of each scene, checked against the length of the video."""
    index = np.asarray(starts)
    whole = index.ndim == 1 and index.size > 0 and index.dtype.kind in "iu"
    if not whole or index[0] != 0 or index[-1] >= shots or (index[1:] <= index[:-1]).any():
        raise VireError(f"scene starts must be shot numbers that rise from 0 to under {shots}")
    return index.astype(np.intp)


def starts_where(opens_scene: NDArray[np.bool_]) -> Starts:
    """Scene starts from a flag per shot. The first shot opens a scene whatever its flag."""
    return np.flatnonzero(opens_scene | (np.arange(len(opens_scene)) == 0))
