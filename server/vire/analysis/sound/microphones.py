"""Choosing, among all tracks and channels, the one that heard each utterance best."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from vire.analysis.sound.passages import RATE, Passage, Samples
from vire.analysis.sound.spectrum import STEPS_PER_FRAME, band_powers
from vire.analysis.sound.speech import (
    FRAMES_PER_SECOND,
    Speech,
    as_frames,
    find_utterances,
    levelled,
    runs,
)

VoiceDetector = Callable[[Samples], Samples]
"""From rows of frames to the likelihood of a voice in each."""

_SILENCE = 1e-6
_SAME_SIGNAL = 0.95
_SAME_SPEECH = 0.45
_LONGEST_DELAY = 8
_SYLLABLE = 4
_SHORTEST_REMAINDER = round(0.8 * FRAMES_PER_SECOND)
_PREFERENCE_DB = 3.0


class _Source:
    """A channel, or the mix of a track's channels."""

    def __init__(self, track: str, samples: Samples, start: float, detect: VoiceDetector) -> None:
        frames = as_frames(samples)
        times = start + np.arange(len(frames)) / FRAMES_PER_SECOND
        self.speech = Speech(track, frames, times, detect(frames))
        self.utterances = find_utterances(self.speech.voice)

    @cached_property
    def powers(self) -> Samples:
        return band_powers(self.speech.samples, 200, 4000, 24)

    def bands(self, part: slice) -> Samples:
        return self.powers[part.start * STEPS_PER_FRAME : part.stop * STEPS_PER_FRAME]

    def clarity(self, part: slice) -> float:
        """How far the syllables stand above the gaps between them, in decibels."""
        gaps, peaks = np.percentile(self.bands(part), [15, 90], axis=0) + 1e-20
        return float(np.minimum(10 * np.log10(peaks / gaps), 40).mean())


def find_speech(passage: Passage, detect: VoiceDetector) -> list[Speech]:
    """Every utterance once, in order of time, however many microphones heard it."""
    sources = [
        source
        for number, channels in passage.tracks.items()
        for source in _sources(number, channels, passage.start / RATE, detect)
    ]
    found = [levelled(source.speech[part]) for source, part in _distinct(sources)]
    return sorted(found, key=lambda speech: speech.times[0])


def _sources(number: int, channels: Samples, start: float, detect: VoiceDetector) -> list[_Source]:
    """The mix if the channels tell one story, and otherwise those that hold a voice."""
    live = np.flatnonzero(channels.std(axis=1) > _SILENCE)
    if len(live) == 0:
        return []
    likeness = np.atleast_2d(np.corrcoef(channels[live], dtype=np.float32))
    # Players add the channels up, so only those in phase can be played as a whole track.
    whole = len(live) == len(channels) and likeness.min() > _SAME_SIGNAL
    if whole:
        return [_Source(str(number), channels.mean(axis=0), start, detect)]
    originals = live[~np.tril(np.abs(likeness) > _SAME_SIGNAL, -1).any(axis=1)]
    singles = [_Source(f"{number}.{c}", channels[c], start, detect) for c in originals]
    singles = [source for source in singles if source.utterances]
    if not singles or len(live) == 1:
        return singles
    mix = _Source(str(number), channels.mean(axis=0), start, detect)
    return [mix] if _stands_for(mix, singles) else singles


def _stands_for(mix: _Source, singles: list[_Source]) -> bool:
    """Whether mixing loses nothing: it can bury a voice in noise, in another voice, or cancel it."""
    for source in singles:
        weights = [source.speech.voice[part].sum() for part in source.utterances]
        losses = [source.clarity(part) - mix.clarity(part) for part in source.utterances]
        if np.average(losses, weights=weights) > _PREFERENCE_DB:
            return False
    return not any(
        _talk_across(first, second) for n, first in enumerate(singles) for second in singles[:n]
    )


def _talk_across(first: _Source, second: _Source) -> bool:
    overlaps = (_overlap(one, other) for one in first.utterances for other in second.utterances)
    return any(
        part.stop - part.start > 2 * _SHORTEST_REMAINDER and not _same_speech(first, second, part)
        for part in overlaps
    )


def _distinct(sources: list[_Source]) -> list[tuple[_Source, slice]]:
    """The clearest utterances first; the others keep only what those do not repeat."""
    candidates = [(source, part) for source in sources for part in source.utterances]
    if len(sources) < 2:
        return candidates

    def merit(candidate: tuple[_Source, slice]) -> float:
        source, part = candidate
        # Between equals, staying with one microphone keeps sentences together.
        return source.clarity(part) + _PREFERENCE_DB * (source is candidates[0][0])

    chosen: list[tuple[_Source, slice]] = []
    for source, part in sorted(candidates, key=merit, reverse=True):
        chosen += [(source, rest) for rest in _unheard(source, part, chosen)]
    return chosen


def _unheard(source: _Source, part: slice, chosen: list[tuple[_Source, slice]]) -> list[slice]:
    new = np.zeros(len(source.speech), bool)
    new[part] = True
    for other, taken in chosen:
        shared = _overlap(part, taken)
        if shared.stop > shared.start and _same_speech(source, other, shared):
            new[shared] = False
    if new[part].all():
        return [part]
    return [
        rest
        for rest in runs(new)
        if rest.stop - rest.start >= _SHORTEST_REMAINDER
        and find_utterances(source.speech.voice[rest])
    ]


def _overlap(first: slice, second: slice) -> slice:
    return slice(max(first.start, second.start), min(first.stop, second.stop))


def _same_speech(first: _Source, second: _Source, part: slice) -> bool:
    return likeness(first.bands(part), second.bands(part)) > _SAME_SPEECH


def likeness(first: Samples, second: Samples) -> float:
    """The correlation of how two sets of band powers rise and fall, at the best short delay.

    Unlike the waveform, that survives another microphone, room, codec and level.
    """
    one, other = _movement(first), _movement(second)
    length = len(one) - 2 * _LONGEST_DELAY
    if length < 2 * _SYLLABLE:
        return 0.0
    middle = one[_LONGEST_DELAY:][:length]
    shifted = (other[delay:][:length] for delay in range(2 * _LONGEST_DELAY + 1))
    return max(
        float(np.vdot(middle, s) / (np.linalg.norm(middle) * np.linalg.norm(s) + 1e-9))
        for s in shifted
    )


def _movement(powers: Samples) -> Samples:
    # The floor hides the gaps, where each microphone has its own noise.
    levels = np.log(powers + 0.3 * powers.mean(axis=0) + 1e-20)
    return levels[_SYLLABLE:] - levels[:-_SYLLABLE]
