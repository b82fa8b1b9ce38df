"""Fusing what is seen with what is heard, by the weighted sum of ranks (equation 4 of the paper).

Confidences have 256 levels, so the work is done on the table of pairs of levels, not on shots.
"""

import numpy as np

from vire.analysis.confidence import from_bytes, to_bytes

_LEVELS = 256
_MISSING = _LEVELS
# Over a whole library, a rare concept's shots would be scattered by sound that was dubbed or is
# merely unrelated. So ranks are counted among shots that the picture puts within this many
# levels (of odds, a factor of 25), and on the same side of an even chance.
_BAND = 32


def fuse(picture: np.ndarray, sound: np.ndarray, weight: float) -> np.ndarray:
    """The picture's own confidences, handed out again in the order of the rank sum.

    NaN is a missing confidence, and a shot that has only one of the two keeps it. At a `weight`
    of 0 the sound says nothing at all. From 1 on it is needed too: where it is against the
    concept, the confidence is scaled down by its odds.
    """
    if weight <= 0:
        return picture.astype(np.float32)
    pairs = _levels(picture) * (_LEVELS + 1) + _levels(sound)
    counts = np.bincount(pairs, minlength=(_LEVELS + 1) ** 2).reshape(_LEVELS + 1, -1)
    table = np.full(counts.shape, np.nan, np.float32)
    for low in range(0, _LEVELS, _BAND):
        cells = slice(low, low + _BAND), slice(_LEVELS)
        table[cells] = from_bytes(low + _handed_out(counts[cells], weight))
    if weight >= 1:
        heard = from_bytes(np.arange(_LEVELS))
        table[:, :_LEVELS] *= np.minimum(1, heard / (1 - heard))
    fused = table.take(pairs)
    # fmax passes over NaN.
    return np.where(np.isnan(fused), np.fmax(picture, sound), fused).astype(np.float32, copy=False)


def _levels(confidences: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore", invalid="ignore"):
        levels = to_bytes(np.log(confidences / (1 - confidences)))
    return np.where(np.isnan(confidences), _MISSING, levels.astype(np.intp))


def _handed_out(counts: np.ndarray, weight: float) -> np.ndarray:
    """For each level of picture (rows) and of sound, the row that its shots move to."""
    moved = np.zeros(counts.shape, np.intp)
    seen, heard = np.nonzero(counts)
    by_picture, by_sound = counts.sum(axis=1), counts.sum(axis=0)
    sums = _middles(by_picture)[seen] + weight * _middles(by_sound)[heard]
    # A tie in the sum goes by the picture.
    order = np.lexsort((seen, sums))
    cells = seen[order], heard[order]
    moved[cells] = np.searchsorted(by_picture.cumsum(), _middles(counts[cells]), "right")
    return moved


def _middles(counts: np.ndarray) -> np.ndarray:
    """The mean rank in each of consecutive groups of these sizes."""
    return counts.cumsum() - counts / 2
