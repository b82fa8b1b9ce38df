"""Made-up sound tracks with known content: voices, music and noises of one fold, mixed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from training.sound.effects import at_level, at_speed, hiss, hum, in_a_room, through_a_channel
from training.sound.pitch import at_pitch
from training.sound.sources import Source
from vire.analysis.sound.passages import RATE, Samples

_NOISES = {"outdoor": 3, "indoor": 3, "unknown": 4, "vehicle": 2, "crowd": 1.5, "machine": 0.7}
_PAUSE_DB = -32
_PITCHES = {"male": (1.1, 1.65), "female": (0.72, 1.0), "unknown": (0.8, 1.25)}


@dataclass(frozen=True)
class Content:
    speakers: tuple[str, ...]
    """The sex of each."""
    music: bool
    noise: str | None


class Mixer:
    def __init__(self, sources: Sequence[Source], random: Generator) -> None:
        self._sources, self._random = sources, random

    def shot(self) -> tuple[Samples, Content]:
        random = self._random
        length = round(RATE * np.exp(random.uniform(np.log(2), np.log(9))))
        speakers = []
        if random.random() < 0.48:
            speakers = self._speakers(2 if length > 4 * RATE and random.random() < 0.25 else 1)
        return self._mixed(length, speakers, part=random.random() < 0.3)

    def talk(self) -> tuple[Samples, Content]:
        """A monologue or a conversation."""
        speakers = self._speakers(int(self._random.integers(1, 3)))
        return self._mixed(round(RATE * self._random.uniform(8, 18)), speakers, part=False)

    def drone(self) -> tuple[Samples, Content]:
        """A bad cable or a test tone: as steady as a note, and no music."""
        random = self._random
        length = round(RATE * random.uniform(2, 6))
        speed = 2 ** random.uniform(0, 1.5) if random.random() < 0.5 else 1
        tone = at_speed(hum(3 * length, random, 60), speed)[:length]
        mix = at_level(tone, 0) + at_level(hiss(length, random), random.uniform(-90, 0))
        return at_level(mix, -20), Content((), False, None)

    def _mixed(self, length: int, speakers: list[Source], part: bool) -> tuple[Samples, Content]:
        random = self._random
        has_music = random.random() < (0.33 if speakers else 0.45)
        noise = None
        if random.random() < (0.4 if speakers else 0.55 if has_music else 0.88):
            shares = np.array(list(_NOISES.values()))
            noise = str(random.choice(list(_NOISES), p=shares / shares.sum()))
        mix = at_level(hiss(length, random), random.uniform(-70, -18 if speakers else -28))
        if speakers:
            mix += at_level(self._speech(speakers, length, part), 0)
        if has_music:
            music = self._excerpt(self._pick("music"), length, 0.25)
            mix += at_level(music, random.uniform(-20, -3) if speakers else 0)
        if noise:
            under = random.uniform(-22, -2) if speakers else random.uniform(-14, 12) * has_music
            sound = self._excerpt(self._pick("noise", noise), length, 0.4)
            echoes = random.random() < (0.6 if noise == "indoor" else 0.3)
            mix += at_level(in_a_room(sound, random) if echoes else sound, under)
        if random.random() < 0.75:
            mix = through_a_channel(mix, random)
        return at_level(mix, -20), Content(tuple(s.label for s in speakers), has_music, noise)

    def _pick(self, kind: str, label: str | None = None) -> Source:
        fitting = [s for s in self._sources if s.kind == kind and label in (None, s.label)]
        return fitting[self._random.integers(len(fitting))]

    def _speakers(self, count: int) -> list[Source]:
        speakers = [source for source in self._sources if source.kind == "speech"]
        return [speakers[n] for n in self._random.choice(len(speakers), count, replace=False)]

    def _take(self, source: Source) -> Samples:
        return source.takes[self._random.integers(len(source.takes))]

    def _excerpt(self, source: Source, length: int, octaves: float) -> Samples:
        """A short recording is repeated, each time a little otherwise, lest it make a beat."""
        random, take = self._random, self._take(source)
        speed = 2 ** random.uniform(-octaves, octaves)
        if source.kind == "music":
            speed = 2 ** (round(12 * np.log2(speed)) / 12) if random.random() < 0.7 else speed
        needed = int(length * speed) + 2
        if len(take) > needed:
            start = random.integers(len(take) - needed)
            return at_speed(take[start : start + needed], speed)[:length]
        pieces = [at_speed(take, speed)]
        while sum(map(len, pieces)) < length:
            rest = take[random.integers(len(take) // 3) :]
            pieces.append(at_speed(rest, speed * random.uniform(0.96, 1.04)))
        return np.hstack(pieces)[:length]

    def _speech(self, speakers: list[Source], length: int, part: bool) -> Samples:
        """They take turns. With `part`, the shot holds only a second or two of each."""
        random = self._random
        said = (
            min(length, round(RATE * random.uniform(0.9, 2.5) * len(speakers))) if part else length
        )
        turns = max(len(speakers), round(said / RATE / random.uniform(2.5, 7)))
        ends = np.cumsum(random.uniform(0.6, 1.4, turns))
        lengths = np.diff(np.rint(ends / ends[-1] * said).astype(int), prepend=0)
        voices = [self._voice(speaker) for speaker in speakers]
        speech = np.hstack(
            [self._turn(*voices[n % len(voices)], size) for n, size in enumerate(lengths)]
        )
        before = random.integers(length - said + 1)
        speech = np.pad(speech, (before, length - said - before))
        return in_a_room(speech, random) if random.random() < 0.45 else speech

    def _voice(self, speaker: Source) -> tuple[Source, float, float | None]:
        """With a speed and, at times, a change of pitch towards that of the other sex."""
        random = self._random
        pitch = random.uniform(*_PITCHES[speaker.label]) if random.random() < 0.3 else None
        return speaker, random.uniform(0.93, 1.07), pitch

    def _turn(self, speaker: Source, speed: float, pitch: float | None, length: int) -> Samples:
        pieces: list[Samples] = []
        pause = self._random.uniform(0.05, 0.8)
        while sum(map(len, pieces)) < length:
            phrases = _phrases(self._take(speaker))
            phrase = at_speed(phrases[self._random.integers(len(phrases))], speed)
            pieces.append(np.pad(phrase, (0, round(self._random.uniform(0, pause) * RATE))))
        turn = np.hstack(pieces)[:length]
        return at_level(at_pitch(turn, pitch) if pitch else turn, self._random.uniform(-3, 3))


def _phrases(take: Samples) -> list[Samples]:
    """The take, cut at its long pauses."""
    step = RATE // 20
    powers = np.square(take[: len(take) // step * step]).reshape(-1, step).mean(axis=1)
    loud = np.flatnonzero(powers >= powers.max() * 10 ** (_PAUSE_DB / 10))
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > 10) + 1)
    runs = [run for run in runs if len(run) >= min(6, max(map(len, runs)))]
    return [take[max(0, run[0] - 1) * step : (run[-1] + 2) * step] for run in runs]
