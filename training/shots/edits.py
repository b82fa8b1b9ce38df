"""A random edit of the takes, with the truth about each step from frame to frame."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from training.shots.camera import Setup, View, log_uniform
from training.shots.distractions import distract, posterise, surround, title_card
from training.shots.effects import EFFECTS
from training.shots.takes import BLACK, Take
from vire.analysis.shots.classifier import KINDS

LENGTH = 320
CUT = KINDS.index("cut")
UNSURE = -1
"""The label of a join that changes too little to be called either way."""
_JUMP = len(KINDS)
_RATES = {2: 0.02, 3: 0.07, 6: 0.03, 12: 0.05, 15: 0.05, 20: 0.05, 25: 0.48, 30: 0.25}


@dataclass(frozen=True)
class Edit:
    miniatures: np.ndarray
    labels: np.ndarray
    """For each frame, the index in `KINDS` of the step into it."""
    rate: float


class Editor:
    def __init__(self, takes: list[Take], random: Generator) -> None:
        self._takes, self._random = takes, random
        weights = np.array([take.weight for take in takes])
        self._chances = weights / weights.sum()
        self._rate = float(random.choice(list(_RATES), p=list(_RATES.values())))
        self._aliased = random.random() < 0.4
        self._is_drawn = random.random() < 0.15
        self._pace = log_uniform(random, 0.7, 4) * (2 if self._rate < 10 else 1)
        if random.random() < 0.05:  # a montage
            self._pace = 0.25
        self._gradual_share = random.choice([0.05, 0.3, 0.7])
        self._jump_share = random.choice([0.05, 0.15, 0.5])
        self._setup, self._time = self._new_setup(), 0.0

    def edit(self) -> Edit:
        random = self._random
        footage, labels = self._join_shots()
        _judge_cuts(footage, labels)
        if random.random() < 0.35:
            surround(random, footage)
        if random.random() < 0.5:
            grain = random.standard_normal((31, *footage.shape[1:]), np.float32)
            grain *= np.array([1, 0.4, 0.4], np.float32) * log_uniform(random, 0.3, 3)
            footage += grain[random.integers(len(grain), size=LENGTH)]
        miniatures = np.clip(footage + (BLACK + 0.5), 16, 240).astype(np.uint8)
        shown = self._frames_shown()
        return Edit(miniatures[shown].transpose(0, 3, 1, 2), _relabel(labels, shown), self._rate)

    def _join_shots(self) -> tuple[np.ndarray, np.ndarray]:
        parts: list[np.ndarray] = []
        labels: list[int] = []
        tail, effect, kind, overlap = np.empty(0), EFFECTS[0][0], 0, 0
        while len(labels) < LENGTH:
            body, following = self._body_length(LENGTH - len(labels)), self._overlap()
            shot = self._film(overlap + body + following)
            if overlap:
                parts.append(effect(self._random, tail, shot[:overlap], self._progress(overlap)))
            parts.append(shot[overlap : overlap + body])
            labels += [kind] * (overlap + 1) + [0] * (body - 1)
            tail, overlap = shot[overlap + body :], following
            effect, name, _ = EFFECTS[self._random.choice(len(EFFECTS), p=[e[2] for e in EFFECTS])]
            kind = self._move_on(KINDS.index(name) if overlap else CUT)
        return np.concatenate(parts, dtype=np.float32)[:LENGTH], np.array(labels[:LENGTH])

    def _body_length(self, most: int) -> int:
        seconds = self._pace * np.exp(self._random.normal(-0.2, 0.8))
        if self._random.random() < 0.1:
            seconds = log_uniform(self._random, 0.07, 0.4)
        return min(max(1, round(seconds * self._rate)), most)

    def _overlap(self) -> int:
        if self._random.random() > self._gradual_share:
            return 0
        return round(log_uniform(self._random, 0.06, 2.4) * self._rate)

    def _progress(self, count: int) -> np.ndarray:
        even = np.arange(1, count + 1) / (count + 1)
        eased = even + self._random.choice([0, 0.7]) * (even**2 * (3 - 2 * even) - even)
        return eased ** self._random.choice([1, log_uniform(self._random, 0.6, 1.6)])

    def _film(self, count: int) -> np.ndarray:
        times = self._time + np.arange(count) / self._rate
        if self._random.random() < 0.1:  # dropped frames
            times += np.cumsum(self._random.random(count) < 0.05) * self._random.uniform(0.04, 0.2)
        if self._is_drawn and self._random.random() < 0.5:  # each drawing is held
            hold = log_uniform(self._random, 0.08, 0.6)
            times = times[0] + (times - times[0]) // hold * hold
        self._time = times[-1]
        if self._random.random() < 0.04:
            footage = title_card(self._random, count)
        else:
            footage = self._setup.film(times, self._aliased)
        if self._is_drawn:
            posterise(self._random, footage)
        distract(self._random, footage, self._rate)
        if self._random.random() < 0.04:
            surround(self._random, footage)
        return footage

    def _move_on(self, kind: int) -> int:
        """Choose the next shot: later in this one, another angle, a like scene or a new one."""
        random, view, by_cut = self._random, self._setup.view, kind == CUT
        self._time += log_uniform(random, 0.8, 6)
        if by_cut and self._rate > 10 and random.random() < self._jump_share:
            nudge = random.normal(0, 0.03, 4) * (random.random() < 0.4)
            self._setup = replace(self._setup, view=replace(view, crop=view.crop + nudge))
            return _JUMP
        choice, new = random.random(), self._new_setup()
        if choice < (0.25 if by_cut else 0.12):
            new = replace(new, view=view.reframed(random))
        elif choice < 0.5:
            new = replace(new, view=replace(new.view, grade=view.grade))
        self._setup, self._time = new, 0.0
        return kind

    def _new_setup(self) -> Setup:
        numbers = self._random.choice(len(self._takes), 2, p=self._chances)
        view, subject = (View.draw(self._random, self._takes[number]) for number in numbers)
        return Setup.draw(self._random, view, subject)

    def _frames_shown(self) -> np.ndarray:
        """Repeats, as from a change of frame rate, animation or a stalling stream."""
        frames, style = np.arange(LENGTH), self._random.random()
        if self._rate < 20 or style > 0.25:
            return frames
        if style < 0.18:
            hold = self._random.choice([1.2, 1.25, 1.5, 2, 2, 2, 3, 3, 4, 6, 8, 12])
            fresh = np.diff(frames // hold, prepend=-1) > 0
        else:
            stalls = self._random.random(LENGTH) < 0.05
            fresh = np.convolve(stalls, np.ones(self._random.integers(1, 5)), "same") == 0
        return np.maximum.accumulate(frames * fresh)


def _judge_cuts(footage: np.ndarray, labels: np.ndarray) -> None:
    """A jump that leaves the picture much as it was begins no new shot."""
    for frame in np.flatnonzero((labels == CUT) | (labels == _JUMP)):
        old, new = np.clip(footage[frame - 1 : frame + 1, ..., 0], 0, 224)
        change = 2 * np.abs(new - old).mean() / (old.std() + new.std() + 5)
        if labels[frame] == _JUMP:
            labels[frame] = CUT if change > 0.8 else UNSURE if change > 0.6 else 0
        elif change < 0.45:
            labels[frame] = UNSURE


def _relabel(labels: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """The labels of an edit of which only some frames are shown."""
    relabelled = np.zeros_like(labels)
    for frame in range(1, LENGTH):
        passed = labels[shown[frame - 1] + 1 : shown[frame] + 1]
        if passed.any():
            relabelled[frame] = passed[passed != 0].max()
        elif len(passed) == 0 and labels[shown[frame] : shown[frame] + 2].min() > CUT:
            relabelled[frame] = labels[shown[frame]]
    return relabelled
