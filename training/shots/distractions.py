"""Changes that are not transitions. Each alters footage in place."""

import cv2
import numpy as np
from numpy.random import Generator

from training.shots.camera import X, Y, log_uniform
from training.shots.effects import WHITE, any_colour, blend, blur
from vire.analysis.shots.measures import SIDE


def distract(random: Generator, footage: np.ndarray, rate: float) -> None:
    """Add what may happen during one shot."""
    chances = {
        _flash: 0.12,
        _relight: 0.16,
        _refocus: 0.05,
        _glow: 0.1,
        _panel: 0.12,
        _caption: 0.3,
    }
    for distraction, chance in chances.items():
        if len(footage) > 4 and random.random() < chance:
            distraction(random, footage, rate)


def surround(random: Generator, footage: np.ndarray) -> None:
    """Bars or a fixed graphic around the picture."""
    width, height = [(1, 0.75), (1, 0.56), (1, 0.34), (0.75, 1), (0.34, 1), (0.7, 0.65)][
        random.integers(6)
    ]
    outside = (np.abs(X) > width / 2) | (np.abs(Y) > height / 2)
    still = footage[random.integers(len(footage)), ::-1]
    backdrops = [0 * still, 0 * still + any_colour(random), still]
    backdrop = backdrops[random.choice(3, p=[0.6, 0.15, 0.25])].copy()
    for top in random.choice([2, 5, SIDE - 8, SIDE - 5], random.integers(3)):
        backdrop[top : top + 3, 4:-4] = _lettering(random, 3, SIDE - 8, backdrop[0, 0])
    np.copyto(footage, backdrop, where=outside[..., None])


def posterise(random: Generator, footage: np.ndarray) -> None:
    """Flat areas of strong colour, as in a cartoon."""
    step = np.array([random.uniform(25, 70), 20, 20], np.float32)
    levels = footage * np.array([1, 1.5, 1.5], np.float32) / step
    nearest = np.rint(levels)
    footage[:] = (nearest + 4 * (levels - nearest) * np.square(levels - nearest)) * step


def title_card(random: Generator, count: int) -> np.ndarray:
    paper = [0 * WHITE, WHITE, any_colour(random)][random.integers(3)]
    card = np.tile(paper, (SIDE, SIDE, 1))
    for top in random.integers(3, SIDE - 6, random.integers(6)):
        margin, height = int(random.integers(2, 12)), int(random.integers(1, 5))
        card[top : top + height, margin:-margin] = _lettering(
            random, height, SIDE - 2 * margin, paper
        )
    return np.repeat(card[None], count, 0)


def _flash(random: Generator, footage: np.ndarray, rate: float) -> None:
    """Camera flashes, lightning or a strobe."""
    for _ in range(random.choice([1, 1, 2, 5])):
        length = min(max(1, round(log_uniform(random, 0.03, 0.2) * rate)), len(footage) - 3)
        first = random.integers(1, len(footage) - length)
        part = footage[first : first + length]
        strength = log_uniform(random, 0.15, 1.3) * random.uniform(0.4, 1) ** np.arange(length)
        lit = part * np.float32(random.uniform(1, 2.5)) + _light(random) * random.uniform(0.2, 1)
        part[:] = blend(part, lit, strength[:, None, None] * _pool(random))


def _relight(random: Generator, footage: np.ndarray, rate: float) -> None:
    """The exposure or the lighting changes, at once, slowly or again and again."""
    share = _ramp(random, len(footage), log_uniform(random, 0.03, 2) * rate)
    if random.random() < 0.3:
        share = np.sin(np.arange(len(footage)) * log_uniform(random, 2, 40) / rate) / 2 + 0.5
    gain = np.float32(np.exp(random.uniform(-0.6, 0.6)))
    lit = footage * gain * np.array([1, *random.uniform(0.5, 1.3, 2)], np.float32)
    lit += _light(random) * np.float32(random.uniform(0, 0.2))
    footage[:] = blend(footage, lit, share[:, None, None] * _pool(random))


def _refocus(random: Generator, footage: np.ndarray, rate: float) -> None:
    share = _ramp(random, len(footage), log_uniform(random, 0.2, 1.5) * rate)
    footage[:] = blur(footage, share * random.uniform(0.5, 1.8))


def _glow(random: Generator, footage: np.ndarray, rate: float) -> None:
    """Bursts of light in part of the picture: sparks, explosions, stage lights."""
    for _ in range(random.integers(1, 5)):
        since = (np.arange(len(footage)) - random.uniform(1, len(footage) - 2)) / rate
        rise, decay = log_uniform(random, 0.01, 0.3), log_uniform(random, 0.08, 0.8)
        strength = np.clip(np.minimum(since / rise, 1 - (since - rise) / decay), 0, 1)
        lit = strength > 0
        x, y = random.uniform(-0.4, 0.4, 2)
        radius = random.uniform(0.12, 0.4) * (1 + since[lit, None, None] * random.uniform(0, 1))
        cloud = np.exp(-((np.hypot(X - x, Y - y) / radius) ** 2)) * _pool(random)
        share = np.minimum(strength[lit, None, None] * cloud * random.uniform(0.7, 2), 1)
        footage[lit] = blend(footage[lit], _light(random), share)


def _panel(random: Generator, footage: np.ndarray, rate: float) -> None:
    """A board, dialogue box or inset picture over less than half of a shot that goes on."""
    width = int(random.integers(14, SIDE + 1))
    height = min(int(random.uniform(0.15, 0.42) * SIDE * SIDE / width), SIDE)
    top, left = random.integers(SIDE - height + 1), random.integers(SIDE - width + 1)
    share = _ramp(random, len(footage), random.choice([0.01, random.uniform(0.05, 0.4) * rate]))
    if random.random() < 0.25:
        share = np.sin(np.arange(len(footage)) * log_uniform(random, 6, 25) / rate) > 0
    inset = cv2.resize(footage[0, ::-1], (width, height)) + any_colour(random) - WHITE / 2
    board = _lettering(random, height, width, any_colour(random)) / 3 + any_colour(random) * 2 / 3
    if random.random() < 0.25:
        footage[:] = blend(footage, footage * np.float32(random.uniform(0.5, 0.9)), share)
    part = footage[:, top : top + height, left : left + width]
    part[:] = blend(part, inset if random.random() < 0.4 else board, share)


def _caption(random: Generator, footage: np.ndarray, rate: float) -> None:
    """Subtitles, a lower third, a sticker or an inset, coming or going."""
    for _ in range(random.integers(1, 4)):
        width = int(random.integers(6, SIDE + 1))
        height = int(random.integers(2, min(SIDE * SIDE // 4 // width, 16) + 1))
        top, left = random.integers(SIDE - height + 1), random.integers(SIDE - width + 1)
        part = footage[:, top : top + height, left : left + width]
        paper = any_colour(random) if random.random() < 0.5 else part
        length = random.choice([0.01, log_uniform(random, 0.1, 0.8) * rate])
        share = _ramp(random, len(footage), length)
        if random.random() < 0.3:
            share = share[:, None, None] > np.linspace(0, 0.99, width)
        part[:] = blend(part, _lettering(random, height, width, paper), share)


def _lettering(random: Generator, height: int, width: int, paper: np.ndarray) -> np.ndarray:
    ink = [0 * WHITE, WHITE, any_colour(random)][random.choice(3, p=[0.2, 0.5, 0.3])]
    strokes = random.random((height, width, 1), np.float32) ** random.uniform(0.7, 2)
    return paper + strokes * (ink - paper)


def _ramp(random: Generator, count: int, length: float) -> np.ndarray:
    rise = np.clip((np.arange(count) - random.uniform(1, count - 1)) / length + 0.5, 0, 1)
    return rise if random.random() < 0.5 else 1 - rise


def _light(random: Generator) -> np.ndarray:
    return WHITE if random.random() < 0.6 else any_colour(random) * np.array([1, 2, 2], np.float32)


def _pool(random: Generator) -> np.ndarray:
    """Where a light falls: everywhere, or unevenly."""
    uneven = cv2.resize(random.random(random.integers(1, 4, 2)), (SIDE, SIDE))
    return uneven / uneven.max()
