"""Sound in pieces of bounded length, which end where nobody is in the middle of a word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
"""Samples a second, for all sound that is analysed."""

Samples = NDArray[np.float32]

_LATEST_PART = 10 * RATE
_STEP = RATE // 10
_PAUSE_STEPS = 4


@dataclass(frozen=True, slots=True)
class Passage:
    """The same stretch of time on every track that has sound in it."""

    start: int
    """In samples from the first frame shown."""
    tracks: dict[int, Samples]
    """By the number of the audio stream: a row per channel, all of one length."""

    @property
    def length(self) -> int:
        return next(iter(self.tracks.values())).shape[1]

    @property
    def end(self) -> int:
        return self.start + self.length


def end_at_pauses(passages: Iterable[Passage]) -> Iterator[Passage]:
    """The same sound, with each boundary moved back to the quietest moment shortly before it."""
    held: Passage | None = None
    for passage in passages:
        if held and _continues(held, passage):
            first = max(0, held.length - _LATEST_PART)
            cut = first + quietest_moment(np.vstack([t[:, first:] for t in held.tracks.values()]))
            yield Passage(held.start, {n: track[:, :cut] for n, track in held.tracks.items()})
            joined = {n: np.hstack([held.tracks[n][:, cut:], t]) for n, t in passage.tracks.items()}
            passage = Passage(held.start + cut, joined)
        elif held:
            yield held
        held = passage
    if held:
        yield held


def _continues(first: Passage, second: Passage) -> bool:
    channels = [{n: len(track) for n, track in p.tracks.items()} for p in (first, second)]
    return first.end == second.start and channels[0] == channels[1]


def quietest_moment(channels: Samples) -> int:
    """The middle of the best pause, as an index into the rows."""
    steps = channels.shape[1] // _STEP
    if steps < _PAUSE_STEPS:
        return channels.shape[1]
    power = np.square(channels[:, : steps * _STEP]).reshape(-1, steps, _STEP).mean(axis=2)
    # Each channel counts alike, because the one with the speech may be the faintest.
    share = (power / (power.mean(axis=1, keepdims=True) + 1e-20)).sum(axis=0)
    quietest = int(np.convolve(share, np.ones(_PAUSE_STEPS), "valid").argmin())
    return (quietest + _PAUSE_STEPS // 2) * _STEP
