"""Gradual transitions. Each takes the two shots' overlap and its progress, from 0 to 1."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from training.shots.camera import X, Y, log_uniform
from vire.analysis.shots.measures import SIDE

WHITE = np.array([219, 0, 0], np.float32)
Effect = Callable[[Generator, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def any_colour(random: Generator) -> np.ndarray:
    return np.array([random.uniform(10, 219), *random.normal(0, 25, 2)], np.float32)


def blend(old: np.ndarray, new: np.ndarray, share: np.ndarray) -> np.ndarray:
    """`share` has a number for each frame, or for each pixel of each frame."""
    return old + share.astype(np.float32).reshape(share.shape + (1,) * (4 - share.ndim)) * (
        new - old
    )


def blur(footage: np.ndarray, radii: np.ndarray) -> np.ndarray:
    pairs = zip(footage, radii, strict=True)
    return np.stack([cv2.GaussianBlur(frame, (0, 0), radius + 0.1) for frame, radius in pairs])


def dissolve(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    mixed, peak = blend(old, new, done), 1 - np.abs(2 * done - 1)
    style = random.random()
    if style < 0.1:
        return blur(mixed, peak * random.uniform(1, 4))
    if style < 0.2:
        return blend(mixed, mixed + any_colour(random), peak)
    return mixed


def fade(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    """Out and in through a plain colour. Either half may be abrupt."""
    colour = [0 * WHITE, WHITE, any_colour(random)][random.choice(3, p=[0.6, 0.33, 0.07])]
    turn = random.choice([0, 1, random.uniform(0.3, 0.7)], p=[0.2, 0.15, 0.65])
    depth = random.choice([1, random.uniform(0.8, 1.5)])
    ramp = np.where(done < turn, done / (turn + 1e-6), (1 - done) / (1 - turn + 1e-6))
    footage, share = blend(old, new, done >= turn), np.minimum(ramp / ramp.max() * depth, 1)
    if colour[0] > 200 and random.random() < 0.5:
        return blend(footage, footage * 2 + colour, share)
    return blend(footage, colour, share)


def wipe(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    return blend(old, new, _uncover(random, done))


def stinger(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    """A graphic sweeps in, hides the cut and sweeps out, as before a replay."""
    pattern = new[0, ::-1, ::-1] * np.float32(random.uniform(0, 0.8)) + any_colour(random) * 0.7
    graphic = _move(np.repeat(pattern[None], len(done), 0), done, random.normal(0, 0.5, 4))
    rise, fall = np.minimum(done * 2.3, 1), np.maximum(done * 2.3 - 1.3, 0)
    return blend(blend(old, graphic, _uncover(random, rise)), new, _uncover(random, fall))


def slide(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    """The new picture pushes the old one out, covers it, or is uncovered by it."""
    axis, sign, style = random.integers(2), random.choice([-1, 1]), random.integers(4)
    frames = []
    for first, second, share in zip(old, new, done, strict=True):
        shift = round(share * SIDE)
        first, second = first.swapaxes(0, axis)[::sign], second.swapaxes(0, axis)[::sign]
        leaving = first[: SIDE - shift] if style == 0 else first[shift:]
        coming = second[SIDE - shift :] if style == 1 else second[:shift]
        frames.append(np.concatenate([leaving, coming])[::sign].swapaxes(0, axis))
    return np.stack(frames)


def grow(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    """The new picture grows from a point, or the old one shrinks to it."""
    if random.random() < 0.4:
        return grow(random, new, old, 1 - done)
    inside = 2 * np.maximum(np.abs(X), np.abs(Y)) < done[:, None, None]
    opacity = np.minimum(done * random.uniform(1, 8), 1)[:, None, None]
    return blend(old, _move(new, -np.log(done), np.array([0, 0, 1, 0])), inside * opacity)


def whirl(random: Generator, old: np.ndarray, new: np.ndarray, done: np.ndarray) -> np.ndarray:
    """A blurred zoom, spin or swish, with the cut at its fastest."""
    move = np.eye(4)[random.choice(4, p=[0.25, 0.15, 0.4, 0.2])] * random.choice([-0.8, 0.8])
    mixed = blend(old, new, np.clip((done - 0.5) * random.uniform(3, 20) + 0.5, 0, 1))
    away = np.where(done < 0.5, (2 * done) ** 2, -((2 - 2 * done) ** 2))
    return blur(_move(mixed, away, move), np.abs(away) * random.uniform(0, 3))


EFFECTS: list[tuple[Effect, str, float]] = [
    (dissolve, "dissolve", 0.4),
    (fade, "fade", 0.22),
    (wipe, "wipe", 0.2),
    (stinger, "wipe", 0.03),
    (slide, "wipe", 0.06),
    (grow, "wipe", 0.04),
    (whirl, "wipe", 0.05),
]
"""Each with the kind that it is reported as, and how often it is drawn."""


def _uncover(random: Generator, done: np.ndarray) -> np.ndarray:
    """Masks that open in a random pattern, with a hard or a soft edge."""
    angle = random.choice([random.integers(4) * np.pi / 2, random.uniform(0, 7)])
    along = X * np.cos(angle) + Y * np.sin(angle)
    tiles = random.random(random.integers(2, 9, 2))
    patterns = [
        *[along] * 4,
        np.abs(along),
        along * random.integers(2, 7) % 1,
        np.hypot(X - random.normal(0, 0.15), Y - random.normal(0, 0.15)),
        np.maximum(np.abs(X), np.abs(Y)),
        np.arctan2(X, Y),
        cv2.resize(tiles, (SIDE, SIDE), interpolation=cv2.INTER_NEAREST),
        cv2.resize(tiles, (SIDE, SIDE)),
    ]
    order = patterns[random.integers(len(patterns))] * random.choice([-1, 1])
    order = (order - order.min()) / np.ptp(order)
    softness = log_uniform(random, 0.01, 0.7)
    return np.clip((done[:, None, None] * (1 + softness) - order) / softness, 0, 1)


def _move(footage: np.ndarray, amounts: np.ndarray, move: np.ndarray) -> np.ndarray:
    """Each frame moved across and down, zoomed out and rolled, by its amount of `move`."""
    frames = []
    for frame, (across, down, zoom, roll) in zip(footage, np.outer(amounts, move), strict=True):
        matrix = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), np.degrees(roll), np.exp(-zoom))
        matrix[:, 2] += across * SIDE, down * SIDE
        frames.append(cv2.warpAffine(frame, matrix, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT))
    return np.stack(frames)
