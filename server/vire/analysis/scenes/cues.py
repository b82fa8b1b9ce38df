"""Measures of each boundary between two shots that tell whether a scene ends there."""

import math

import numpy as np

from vire.analysis.scenes.neighbours import Neighbours
from vire.analysis.scenes.rows import Floats

COLOUR_SHARE = 0.3
# The part of each shot that is replaced by its look-alikes, which plays down camera angles.
BLEND = 0.3
# In shots: how far the comparison of the two sides of a boundary looks.
LOCAL_SPAN = 1.5
# In shots: enough to see past an insert or a reaction.
LINK_REACH = 3


def describe_shots(colour: Floats, semantic: Floats) -> Floats:
    """A unit row per shot, which says how it differs from the video's average shot.

    Neither feature's scale or offset matters, and one that never changes drops out.
    """
    # Square roots keep a histogram's fullest bin from deciding alone.
    colour, semantic = np.sqrt(_from_zero(colour)), _from_zero(semantic)
    parts = [
        math.sqrt(share) * _unit(rows - rows.mean(axis=0))
        for rows, share in ((colour, COLOUR_SHARE), (semantic, 1 - COLOUR_SHARE))
    ]
    return _unit(np.hstack(parts))


def has_scenes(near: Neighbours) -> bool:
    """Whether close shots are more alike than they would be in a shuffled video.

    This is a Mantel test. Without it, rows that are relative to their own video
    would turn the noise of a single setting into scenes.
    """
    shots = len(near.similarity)
    weights, pairs = near.nearness(span=2), shots * (shots - 1)
    # Rows are centred, so their cosines average a little under zero.
    excess = (near.similarity + 1 / (shots - 1)) * near.exists
    spread = np.square(excess).sum() / near.exists.sum()
    weight_spread = np.square(weights).sum() - weights.sum() ** 2 / pairs
    noise = math.sqrt(2 * spread * max(weight_spread, 0))
    # A long video has more to lose from a false alarm, and more evidence to give.
    sigmas = max(2.5, 0.75 * math.log(shots))
    return bool(near.similarity.any() and (weights * excess).sum() > sigmas * noise)


def picture_cues(rows: Floats, near: Neighbours) -> Floats:
    """A row per boundary: likeness beside it and across it, and two shares of links across it.

    The first share follows each shot's best match, so it sees the returning angles
    of a dialogue. The second follows looser likeness over a shorter time.
    """
    look_alikes = near.blend(near.walk(span=6, temperature=0.1))
    near = Neighbours(_unit((1 - BLEND) * rows + BLEND * look_alikes))
    local = near.nearness(LOCAL_SPAN)
    beside = near.beside(near.similarity, LOCAL_SPAN) / near.beside(near.exists * 1.0, LOCAL_SPAN)
    across = near.crossing(local * near.similarity) / near.crossing(local)
    return np.column_stack([beside, across, _traffic(near, 6, 0.09), _traffic(near, 3, 0.375)])


def strongest_links(embeddings: Floats) -> Floats:
    """For each boundary, the highest cosine of a shot just before it with one just after it."""
    rows = _unit(embeddings)
    links = np.full(len(rows) - 1, -1.0)
    for lag in range(1, min(2 * LINK_REACH, len(rows))):
        cosines = np.einsum("ij,ij->i", rows[:-lag], rows[lag:])
        for before in range(max(lag - LINK_REACH, 0), min(lag, LINK_REACH)):
            crossed = links[before : before + len(cosines)]
            np.maximum(crossed, cosines, out=crossed)
    return links


def _traffic(near: Neighbours, span: float, temperature: float) -> Floats:
    """The log of how often a walker crosses each boundary, against one who ignores likeness."""
    share = near.crossing(near.walk(span, temperature)) / near.crossing(near.walk(span, math.inf))
    return np.log(share + 1e-3)


def _from_zero(rows: Floats) -> Floats:
    """Values from 0 to 1. A constant column becomes exactly 0, with no rounding to amplify."""
    rows = rows - rows.min(axis=0)
    return rows / (rows.max(initial=0) or 1)


def _unit(rows: Floats) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return rows / np.maximum(lengths, 1e-9)[:, None]
