"""Known camera moves over real pictures, with what makes them hard to tell."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from numpy.random import Generator

from vire.analysis.camera.moves import DIRECTIONS

HAZARDS = (
    "plain",
    "subject",
    "shake",
    "bars",
    "captions",
    "sky",
    "dark",
    "repeats",
    "slow rate",
    "portrait",
)
_VELOCITIES = np.array([[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, 1], [0, 0, -1]])


@dataclass(frozen=True)
class Plan:
    hazard: str = "plain"
    directions: tuple[str, ...] = ()
    speed: float = 0.1
    """In pictures a second."""
    seconds: float = 3.0
    moving: tuple[float, float] = (0.0, 1.0)
    """The part of the shot in which the camera moves."""
    rate: int = 15

    @classmethod
    def draw(cls, random: Generator, hazard: str) -> "Plan":
        kinds = random.permutation(3)[: random.choice(3, p=[0.4, 0.5, 0.1])]
        directions = tuple(DIRECTIONS[2 * kind + random.integers(2)] for kind in kinds)
        slowest = 0.04 if hazard == "shake" else 0.012
        fastest = 0.3 if 2 in kinds else 1.0
        speed = np.exp(random.uniform(np.log(slowest), np.log(fastest)))
        share = random.choice([1, random.uniform(0.5, 1)])
        start = random.uniform(0, 1 - share)
        rates = (3, 5, 8) if hazard == "slow rate" else (15, 15, 15, 24, 30, 60)
        seconds, rate = random.uniform(1.5, 5), int(random.choice(rates))
        return cls(hazard, directions, speed, seconds, (start, start + share), rate)


def film(path: Path, plan: Plan, scene: np.ndarray, other: np.ndarray, random: Generator) -> None:
    """`scene` and `other`, which the subject is cut from, are grey pictures."""
    size = (180, 320) if plan.hazard == "portrait" else (320, 180)
    with av.open(path, "w") as container:
        options = {"preset": "superfast", "crf": "27", "threads": "1"}
        stream = container.add_stream("libx264", plan.rate, options)
        stream.width, stream.height = size
        for picture in _pictures(plan, size, scene, other, random):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "gray")))
        container.mux(stream.encode())


def _pictures(
    plan: Plan, size: tuple[int, int], scene: np.ndarray, other: np.ndarray, random: Generator
) -> Iterator[np.ndarray]:
    times = np.arange(round(plan.seconds * plan.rate)) / plan.rate
    if plan.hazard == "repeats":
        times = np.floor(times * 4) / 4
    scene = cv2.resize(scene, (400, 400), interpolation=cv2.INTER_AREA)
    if plan.hazard == "sky" and not any(name.startswith("tilt") for name in plan.directions):
        scene[:210] = 200
    subject, sway = cv2.resize(other, size), random.uniform(0, 7)
    noise = random.normal(0, 2, (2 * size[1], size[0])).astype(np.float32)
    for time, matrix in zip(times, _views(plan, size, times, random), strict=True):
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = cv2.warpAffine(scene, matrix, size, None, flags, cv2.BORDER_REFLECT)
        if plan.hazard == "subject":
            _add_subject(picture, subject, 0.2 * np.sin(0.7 * time + sway))
        gain = 0.12 if plan.hazard == "dark" else 1
        grain = noise[random.integers(size[1]) :][: size[1]]
        yield _overlay(cv2.addWeighted(picture, gain, grain, 1, 0, dtype=cv2.CV_8U), plan.hazard)


def _views(
    plan: Plan, size: tuple[int, int], times: np.ndarray, random: Generator
) -> Iterator[np.ndarray]:
    start, end = np.array(plan.moving) * plan.seconds
    velocity = _VELOCITIES[[DIRECTIONS.index(name) for name in plan.directions]].sum(axis=0)
    path = np.outer(np.clip(times, start, end) - (start + end) / 2, plan.speed * velocity)
    rates = np.array([[2], [5], [11], [25]]) * np.exp(random.normal(0, 0.3, (4, 4)))
    waves = np.sin(times[:, None, None] * rates + random.uniform(0, 7, (4, 4)))
    shake = (waves * np.array([[1], [0.7], [0.4], [0.2]])).sum(axis=1) * (1, 1, 0.3, 0.7)
    shake *= random.uniform(0.002, 0.012) * (plan.hazard == "shake")
    for right, down, closer, roll in np.pad(path, ((0, 0), (0, 1))) + shake:
        cos, sin = np.exp(-closer) * np.array([np.cos(roll), np.sin(roll)])
        linear = np.array([[cos, -sin], [sin, cos]])
        middle = 200 + np.sqrt(np.prod(size)) * np.array([right, down])
        yield np.column_stack([linear, middle - linear @ size / 2])


def _add_subject(picture: np.ndarray, subject: np.ndarray, across: float) -> None:
    """It covers over two fifths of the picture."""
    height, width = picture.shape
    mask, shift = np.zeros_like(picture), round(across * width)
    middle, radii = (width // 2 + shift, height * 3 // 5), (width // 4, height * 3 // 5)
    cv2.ellipse(mask, middle, radii, 0, 0, 360, 1, -1)
    np.copyto(picture, np.roll(subject, shift, axis=1), where=mask > 0)


def _overlay(picture: np.ndarray, hazard: str) -> np.ndarray:
    if hazard == "bars":
        picture[:26] = picture[-26:] = picture[:, :40] = picture[:, -40:] = 0
    if hazard == "captions":
        picture[145:172, 10:310] = 40
        cv2.putText(picture, "Storm closes the harbour", (16, 165), 0, 0.7, 255, 2)
        cv2.putText(picture, "TV 5", (255, 26), 0, 0.7, 255, 2)
    return picture
