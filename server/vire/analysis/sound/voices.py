"""Cues to who is speaking, and for how long: what the built-in concepts read beside the row."""

import numpy as np

from vire.analysis.sound.features.frames import PER_SECOND
from vire.analysis.sound.features.paper import voice_changes
from vire.analysis.sound.features.stretch import Stretch, deviation, mean, quantiles

_HEARD = 0.35
_LONGEST_PAUSE = 2.2 * PER_SECOND
# Voiced frames in a few words.
_PHRASE = 50


def is_spoken(stretch: Stretch) -> np.ndarray:
    """The voiced frames of speech, as against those of instruments and animals."""
    voice = stretch.frames["voice"]
    return stretch.voiced & (voice >= min(_HEARD, voice.max() / 2))


def voice_inputs(stretch: Stretch) -> np.ndarray:
    """A row for each spoken frame, by which a woman's voice is told from a man's."""
    spoken = is_spoken(stretch)
    frames = stretch.frames[spoken]
    return np.column_stack(
        [
            np.log2(frames["pitch"]),
            frames["clarity"],
            frames["voice"],
            frames["held"][:, [0, 4]],
            stretch.level[spoken],
            stretch.bands[spoken] - stretch.level[spoken, None],
        ]
    )


def sex_cues(votes: np.ndarray) -> np.ndarray:
    """From each spoken frame's log-odds of a woman: the whole, and the most and least so phrase."""
    phrases = _running_means(votes)
    return np.array([votes.sum() / (len(votes) + 10), phrases.max(), phrases.min()])


def turn_cues(stretch: Stretch, votes: np.ndarray) -> np.ndarray:
    """How far the voice differs from phrase to phrase, in timbre, pitch and sex."""
    spoken = is_spoken(stretch)
    cepstra, octaves = stretch.cepstra[spoken], np.log2(stretch.frames["pitch"][spoken])
    sexes = _running_means(np.tanh(votes / 2))
    cues = [
        *voice_changes(cepstra),
        *_drift(cepstra[:, 1:]),
        *_drift(stretch.bands[spoken] - stretch.level[spoken, None]),
        deviation(octaves),
        deviation(_running_means((octaves - quantiles(octaves, 0.5)).clip(-1, 1))),
        deviation(sexes),
        1.05 - abs(mean(sexes)),
        len(octaves) / PER_SECOND,
    ]
    return np.log(np.array(cues) + 0.02)


def _drift(rows: np.ndarray) -> tuple[float, float]:
    """The variance between phrases, where it is the greatest share of that between frames.

    Also its part in the whole: a second speaker moves the voice in one direction, words in many.
    """
    count = max(len(rows), 1)
    centred = rows - rows.sum(axis=0) / count
    phrases = _running_means(centred)
    between, whole = phrases.T @ phrases / len(phrases), centred.T @ centred / count
    whitening = np.linalg.inv(np.linalg.cholesky(whole + np.eye(len(whole))))
    shares = np.linalg.eigvalsh(whitening @ between @ whitening.T)
    return shares[-1], shares[-1] / (shares.sum() + 1e-6)


def seconds_of_talk(frames: np.ndarray, own: slice) -> float:
    """The length of the longest talk that touches `own`; a pause for breath does not end one."""
    heard = np.flatnonzero(frames["voice"] > _HEARD)
    talks = np.split(heard, np.flatnonzero(np.diff(heard) > _LONGEST_PAUSE) + 1)
    touching = [t for t in talks if len(t) and t[0] < own.stop and t[-1] >= own.start]
    # A word every other second is not talk.
    return max((min(t[-1] - t[0], 3 * len(t)) for t in touching), default=0) / PER_SECOND


def _running_means(values: np.ndarray) -> np.ndarray:
    """Over each phrase's worth of rows. Fewer rows than that are drawn towards 0."""
    sums = np.cumsum(np.concatenate([np.zeros((1, *values.shape[1:])), values]), axis=0)
    if len(values) < _PHRASE:
        return sums[-1:] / max(len(values), _PHRASE / 2)
    return (sums[_PHRASE:] - sums[:-_PHRASE]) / _PHRASE
