"""Filming a take again: another crop, speed, camera movement, colour and foreground.

Footage here is float32, time × SIDE × SIDE × YUV, with black at zero.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from training.shots.takes import BLACK, Take
from vire.analysis.shots.measures import SIDE

Y, X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) / SIDE - 0.5


def log_uniform(random: Generator, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


@dataclass(frozen=True)
class Movement:
    """Across, down, zoom and roll against time: drift, sway, shake and sudden moves."""

    drift: np.ndarray
    sizes: np.ndarray
    rates: np.ndarray
    phases: np.ndarray
    lunges: np.ndarray
    lunge_period: float
    lunge_length: float

    @classmethod
    def draw(cls, random: Generator, liveliness: float) -> "Movement":
        def some(chance: float, low: float, high: float) -> np.ndarray:
            size = log_uniform(random, low, high) * (random.random() < chance * liveliness)
            return size * random.normal(size=4) * (1, 0.7, 0.7, 0.25)

        rates = np.exp(random.normal(0, 0.4, (4, 4))) * np.array([[1.2], [3], [8], [22]])
        sizes = some(0.4, 0.01, 0.3) * np.array([[1], [0.4], [0.12], [0.04]])
        drift, lunges = some(0.35, 0.01, 0.4) * (1, 1, 0.3, 0.2), some(0.2, 0.1, 0.9)
        phases, period = random.uniform(0, 7, (4, 4)), random.uniform(1.5, 5)
        return cls(drift, sizes, rates, phases, lunges, period, log_uniform(random, 0.2, 1.2))

    def at(self, times: np.ndarray) -> np.ndarray:
        sway = (self.sizes * np.sin(times[:, None, None] * self.rates + self.phases)).sum(1)
        wave = np.sin(np.pi * times / self.lunge_period + self.phases[0, 0])
        lunge = np.tanh(wave * self.lunge_period / self.lunge_length) / 2
        return np.outer(times, self.drift) + sway + np.outer(lunge, self.lunges)


@dataclass(frozen=True)
class View:
    take: Take
    start: float
    speed: float
    crop: np.ndarray
    """Across, down, zoom and roll, to which the movement is added."""
    stretch: np.ndarray
    movement: Movement
    grade: np.ndarray
    """An affine map of YUV."""

    @classmethod
    def draw(cls, random: Generator, take: Take) -> "View":
        speed = random.choice([0, 1, log_uniform(random, 0.7, 3)], p=[0.07, 0.58, 0.35])
        stretch = np.array([random.choice([-1, 1]) * random.choice([1, 1, 0.5]), 1])
        start, movement = random.uniform(0, len(take.frames)), Movement.draw(random, 1)
        return cls(take, start, speed, _crop(random), stretch, movement, _grade(random))

    def reframed(self, random: Generator) -> "View":
        """Another angle on the same scene."""
        crop = _crop(random)
        closer = random.uniform(0.25, 0.9)
        crop[2] = self.crop[2] + (closer if self.crop[2] < -0.5 else -closer)
        return replace(self, crop=crop, movement=Movement.draw(random, 1))

    def film(self, times: np.ndarray, aliased: bool) -> np.ndarray:
        last = len(self.take.frames) - 1
        played = np.rint(self.start + times * self.speed * self.take.rate).astype(int)
        there_and_back = last - np.abs(played % (2 * last) - last)
        side = SIDE if aliased else 2 * SIDE
        filmed = np.empty((len(times), side, side, 3), np.uint8)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for number, matrix, out in zip(
            there_and_back, self._matrices(times, side), filmed, strict=True
        ):
            source = self.take.frames[number]
            cv2.warpAffine(source, matrix, (side, side), out, flags, cv2.BORDER_REFLECT)
        strip = cv2.resize(filmed.reshape(-1, side, 3), (SIDE, SIDE * len(times)))
        return cv2.transform(strip.astype(np.float32), self.grade).reshape(-1, SIDE, SIDE, 3)

    def _matrices(self, times: np.ndarray, side: int) -> np.ndarray:
        moved = self.movement.at(times)
        zoom = np.exp(np.clip(self.crop[2] + moved[:, 2], -1.8, 0.3))
        cos, sin = np.cos(self.crop[3] + moved[:, 3]), np.sin(self.crop[3] + moved[:, 3])
        linear = (zoom * np.array([[cos, -sin], [sin, cos]])).transpose(2, 0, 1) * self.stretch
        middle = 0.5 + self.crop[:2] + moved[:, :2] * np.exp(self.crop[2])
        matrices = np.dstack([linear / side, middle - linear.sum(2) / 2])
        return matrices * np.array(self.take.frames.shape[2:0:-1])[:, None]


@dataclass(frozen=True)
class Setup:
    """A view, perhaps with something large moving in front of it."""

    view: View
    subject: View | None
    subject_path: Movement
    subject_shape: np.ndarray

    @classmethod
    def draw(cls, random: Generator, view: View, subject: View) -> "Setup":
        shape = np.array([*random.uniform(-0.3, 0.3, 2), *random.uniform(0.12, 0.5, 2)])
        path = Movement.draw(random, 2.5)
        return cls(view, subject if random.random() < 0.3 else None, path, shape)

    def film(self, times: np.ndarray, aliased: bool) -> np.ndarray:
        footage = self.view.film(times, aliased)
        if self.subject is None:
            return footage
        subject = replace(self.subject, movement=self.subject_path).film(times, aliased)
        across, down, zoom, _ = self.subject_path.at(times).T.astype(np.float32)[..., None, None]
        x, y, width, height = self.subject_shape.tolist()
        distance = np.hypot((X - x + across) / width, (Y - y + down) / height)
        mask = np.clip((1 - distance * np.exp(np.clip(zoom, -0.5, 1))) * 8, 0, 1)
        return footage + mask[..., None] * (subject - footage)


def _crop(random: Generator) -> np.ndarray:
    zoom = -abs(random.normal(0, 0.45))
    across, down = random.uniform(-0.5, 0.5, 2) * (1 - np.exp(zoom))
    return np.array([across, down, zoom, np.pi / 2 * (random.random() < 0.2)])


def _grade(random: Generator) -> np.ndarray:
    gain = log_uniform(random, 0.2, 0.7) if random.random() < 0.15 else random.uniform(0.7, 1.35)
    saturation = gain * log_uniform(random, 0.4, 2) * (random.random() > 0.07)
    hue = random.normal(0, 1)
    cos, sin = saturation * np.cos(hue), saturation * np.sin(hue)
    lift = random.uniform(-15, 25) + (random.random() < 0.3) * max(1 - gain, 0) * 200
    if random.random() < 0.12:
        gain, lift = -gain, 219 - lift
    linear = np.array([[gain, 0, 0], [0, cos, -sin], [0, sin, cos]])
    tint = random.normal(0, 7 * saturation, 2)
    return np.column_stack([linear, np.array([lift, *tint]) - linear @ BLACK])
