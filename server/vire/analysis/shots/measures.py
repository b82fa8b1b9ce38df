"""What the classifier sees: each frame compared with earlier ones, in about 160 numbers.

Arrays here have time as their last axis, so that every NumPy loop runs over long
contiguous rows, however small the pictures are.
"""

from itertools import product

import numpy as np

SIDE = 32
"""A miniature is Y, U and V planes of this many pixels each way."""
LAGS = (1, 2, 4, 8, 16, 32)
HISTORY = max(LAGS)
_PER_LAG = 21
_REACH = 2
_BLOCK = 4


def measure(miniatures: np.ndarray, step: float) -> np.ndarray:
    """A row of measures for each miniature but the first `HISTORY`.

    `step` is the usual number of seconds between frames.
    """
    count = len(miniatures) - HISTORY
    pictures = np.ascontiguousarray(miniatures.transpose(1, 2, 3, 0)).astype(np.int16)
    luma, small = pictures[0], _halve(pictures)
    lagged = np.concatenate(
        [
            _colour_change(small),
            _layout_change(small[0]),
            _histogram_change(small),
            _mix(small[0]),
            _suddenness(small),
        ]
    )
    by_lag = lagged.reshape(_PER_LAG, len(LAGS), -1).swapaxes(0, 1).reshape(-1, count)
    pace = np.full((1, count), np.log(np.clip(step, 1 / 30, 0.5)))
    rows = [by_lag, _fine_change(luma), _front(pictures), _appearance(small), pace]
    return np.concatenate(rows, dtype=np.float32).T


def centre(measures: np.ndarray) -> np.ndarray:
    """Move each comparison from its later frame to the middle of the two.

    Comparisons with frames that are yet to come are zero.
    """
    centred = measures.copy()
    for number, lag in enumerate(LAGS[2:], start=2):
        shift, columns = lag // 2, slice(number * _PER_LAG, (number + 1) * _PER_LAG)
        centred[:-shift, columns] = measures[shift:, columns]
        centred[-shift:, columns] = 0
    return centred


def block_errors(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """For each block of `after`, its least absolute difference from a nearby block of `before`."""
    side = len(before)
    inside = np.clip(np.arange(-_REACH, side + _REACH), 0, side - 1)
    padded = before[inside[:, None], inside]
    difference = np.empty_like(after)
    least = np.full(((side // _BLOCK) ** 2, after.shape[-1]), np.iinfo(np.int16).max, np.int16)
    for y, x in product(range(2 * _REACH + 1), repeat=2):
        np.subtract(padded[y : y + side, x : x + side], after, out=difference)
        np.minimum(least, _blocks(np.abs(difference, out=difference)), out=least)
    return least


def _colour_change(small: np.ndarray) -> np.ndarray:
    """How much changed, and over how much of the picture: a caption changes little of it."""
    y, u, v = np.abs(_earlier(small) - _now(small))
    chroma = _blocks(u + v)
    blocks = _blocks(y) + chroma
    return _log([*_ranked(blocks, (3, 8, 12, 15)), _mean(blocks), _mean(chroma)], 16)


def _layout_change(luma: np.ndarray) -> np.ndarray:
    """Change that neither brightness, contrast nor motion explains."""
    plain = _standardise(luma)
    edges = _edges(plain)
    before, after = _earlier(plain), _now(plain)
    errors, detail = block_errors(before, after), _blocks(np.abs(edges).sum(0, dtype=np.int16))
    relative = errors / (_earlier(detail) + _now(detail) + np.float32(64))
    edges_before, edges_after = _earlier(edges), _now(edges)
    edge_change = _mean(_blocks(np.abs(edges_before - edges_after).sum(0, dtype=np.int16)))
    all_detail = _mean(detail)
    all_detail = _earlier(all_detail) + _now(all_detail) + 16
    shares = [
        *_ranked(relative, (2, 8, 13)),
        _mean(errors) / all_detail,
        edge_change / all_detail,
    ]
    amounts = [_mean(errors), _mean(_blocks(np.abs(before - after)))]
    outlines = _outlines(luma)
    redrawn = _redrawn(_earlier(outlines), _now(outlines))
    return np.concatenate([_log(shares, 0.03), _log(amounts, 16), redrawn])


def _histogram_change(small: np.ndarray) -> np.ndarray:
    """The Hellinger distance of colour histograms, which motion hardly changes."""
    count = small.shape[-1]
    u, v = np.clip((small[1:] - 98) // 12, 0, 4)
    bins = ((small[0] >> 5) * 25 + u * 5 + v).astype(np.intp) * count + np.arange(count)
    counts = np.bincount(bins.ravel(), minlength=200 * count).reshape(200, count)
    roots = np.sqrt(counts.astype(np.float32)) / len(small[0])
    overlaps = [np.einsum("bt,bt->t", roots[:, HISTORY:], _back(roots, lag)) for lag in LAGS]
    return 3 * np.sqrt(np.maximum(1 - np.concatenate(overlaps), 0))[None]


def _mix(luma: np.ndarray) -> np.ndarray:
    """How the frame halfway between two is made of them.

    In a dissolve it is their mean; in a wipe each pixel is one or the other; in motion,
    or a flash, it is often outside both.
    """
    before, after = _earlier(luma), _now(luma)
    middle = np.concatenate([_back(luma, max(lag // 2, 1)) for lag in LAGS], axis=-1)
    first, second = middle - before, after - middle
    whole = _mean(_blocks(np.abs(first + second)))
    bend = _mean(_blocks(np.abs(first - second)))
    first, second = np.abs(first), np.abs(second)
    path = _mean(_blocks(first + second))
    nearest = _mean(_blocks(np.minimum(first, second)))
    return 3 * np.stack([bend, 2 * nearest, path - whole]) / (path + 8)


def _suddenness(small: np.ndarray) -> np.ndarray:
    """How much of each pixel's change came in one step: in a wipe, most of it, everywhere."""
    y, u, v = np.abs(small[..., 1:] - small[..., :-1])
    largest = y + u + v
    total, count = _blocks(largest).astype(np.float32), small.shape[-1] - HISTORY
    peaks, paths = [], []
    for lag in LAGS:
        if half := lag // 2:
            largest = np.maximum(largest[..., half:], largest[..., :-half])
            total = total[:, half:] + total[:, :-half]
        peaks.append(_blocks(largest)[:, -count:])
        paths.append(total[:, -count:] / lag)
    peak, usual = np.hstack(peaks), np.hstack(paths) + 8
    return _log([*_ranked(peak / usual, (4, 10)), _mean(peak) / _mean(usual)], 0.5)


def _front(pictures: np.ndarray) -> np.ndarray:
    """Whether a step changes one row or column far more than the rest, as a wipe's edge does."""
    y, u, v = np.abs(pictures[..., HISTORY:] - pictures[..., HISTORY - 1 : -1])
    change = y + u + v
    rows, columns = (
        _log(_ranked(np.add.reduce(change, axis, np.int16), (SIDE * 2 // 3, -1)), SIDE)
        for axis in (0, 1)
    )
    contrasts = np.stack([rows[1] - rows[0], columns[1] - columns[0]])
    return np.stack([contrasts.max(0), contrasts.min(0), np.maximum(rows[1], columns[1])])


def _fine_change(luma: np.ndarray) -> np.ndarray:
    """Neighbouring frames in full detail, which shows a jump cut."""
    plain = _standardise(luma[..., HISTORY - 1 :])
    before, after = plain[..., :-1].copy(), plain[..., 1:].copy()
    errors, still = block_errors(before, after), _blocks(np.abs(before - after))
    detail = _blocks(np.abs(_edges(plain)).sum(0, dtype=np.int16))
    relative = errors / (detail[:, :-1] + detail[:, 1:] + np.float32(64))
    amounts = [*_ranked(errors, (16, 32, 48, 60)), *_ranked(still, (8, 24, 40, 56))]
    amounts += [_mean(errors), _mean(still)]
    shares = _ranked(relative, (12, 32, 44, 56))
    continuity = _continuity(luma, relative, detail[:, :-1])
    outlines = _outlines(luma[..., HISTORY - 1 :])
    redrawn = _redrawn(outlines[..., :-1].copy(), outlines[..., 1:].copy())
    return np.concatenate([_log(amounts, 8), _log(shares, 0.03), continuity, redrawn])


def _continuity(luma: np.ndarray, errors: np.ndarray, detail: np.ndarray) -> np.ndarray:
    """How much of what was moving, and of what had detail, carries on.

    Some does behind a graphic. None does at a cut, however wide the bars around it.
    """
    carries_on = 1 / (1 + np.square(errors / 0.15))
    motion = _blocks(np.abs(_back(luma, 1) - _back(luma, 9))).astype(np.float32)
    rows = []
    for weights in motion / (motion + 48), detail / (detail + np.float32(128)):
        rows += [_mean(weights), _mean(weights * carries_on) / (_mean(weights) + 0.02)]
    return np.stack(rows)


def _appearance(small: np.ndarray) -> np.ndarray:
    """Brightness, contrast and detail, and their trend: all three dip in a fade."""
    luma = small[0, ..., HISTORY - 1 :]
    pixels = luma.reshape(-1, luma.shape[-1]).astype(np.float32)
    detail = _mean(_blocks(np.abs(_edges(luma)).sum(0, dtype=np.int16)))
    levels = np.stack([_mean(pixels) / 64, np.log1p(pixels.std(0) / 2), np.log1p(detail / 16)])
    return np.concatenate([levels[:, 1:], np.arcsinh(50 * np.diff(levels))])


def _standardise(luma: np.ndarray) -> np.ndarray:
    """To a fixed brightness and contrast, short of amplifying the noise of a blank frame."""
    pixels = luma.reshape(-1, luma.shape[-1]).astype(np.float32)
    pixels -= _mean(pixels)
    pixels *= 48 / (_mean(np.abs(pixels)) + 6)
    return np.clip(pixels, -255, 255).astype(np.int16).reshape(luma.shape)


def _edges(luma: np.ndarray) -> np.ndarray:
    edges = np.zeros((2, *luma.shape), np.int16)
    np.subtract(luma[1:], luma[:-1], out=edges[0, 1:])
    np.subtract(luma[:, 1:], luma[:, :-1], out=edges[1, :, 1:])
    return edges


def _outlines(luma: np.ndarray) -> np.ndarray:
    """Edges without their strength, which uneven light leaves alone."""
    return np.clip(_edges(luma), -6, 6).astype(np.int8)


def _redrawn(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The distance between two sets of outlines, from 0 to about 3."""

    def product_of(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        across, down = a * b
        return _mean(_blocks((across + down).astype(np.int16)))

    energy = product_of(before, before) + product_of(after, after)
    return 3 * np.sqrt((energy - 2 * product_of(before, after)) / (energy + 16))[None]


def _halve(pictures: np.ndarray) -> np.ndarray:
    rows = pictures[:, ::2] + pictures[:, 1::2]
    return (rows[:, :, ::2] + rows[:, :, 1::2] + 2) >> 2


def _blocks(values: np.ndarray) -> np.ndarray:
    """Sums over square blocks, a row for each."""
    count = values.shape[-1]
    rows = np.add.reduce(values.reshape(-1, _BLOCK, len(values) * count), 1, np.int16)
    return np.add.reduce(rows.reshape(-1, _BLOCK, count), 1, np.int16)


def _back(values: np.ndarray, lag: int) -> np.ndarray:
    return values[..., HISTORY - lag : values.shape[-1] - lag]


def _earlier(values: np.ndarray) -> np.ndarray:
    """The earlier frame of every pair: all the pairs of one lag, then those of the next."""
    return np.concatenate([_back(values, lag) for lag in LAGS], axis=-1)


def _now(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[..., HISTORY:]] * len(LAGS), axis=-1)


def _ranked(blocks: np.ndarray, ranks: tuple[int, ...]) -> np.ndarray:
    return np.sort(blocks.T.astype(np.float32, order="C"))[:, ranks].T


def _mean(rows: np.ndarray) -> np.ndarray:
    return np.add.reduce(rows, 0, np.float32) / len(rows)


def _log(rows: list[np.ndarray] | np.ndarray, unit: float) -> np.ndarray:
    return np.log1p(np.asarray(rows, np.float32) / unit)
