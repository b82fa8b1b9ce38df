"""Onsets, from the relative difference of the subbands' amplitude envelopes (after Klapuri)."""

from dataclasses import dataclass

import numpy as np

from vire.analysis.sound.passages import Samples

_RISE_FRAMES = 2
_LEAST_RISE = 3.5
_APART = 3
# A band must come out of the depths before its rise counts.
_FLOOR = -55.0


@dataclass(frozen=True)
class Onsets:
    strength: Samples
    """For every frame, the bands' mean rise in decibels."""
    frames: np.ndarray
    rises: Samples
    """For every onset, each band's rise."""


def find_onsets(bands: Samples) -> Onsets:
    """`bands` are in decibels under the loudest frame."""
    levels = np.maximum(bands, _FLOOR)
    rises = np.maximum(levels - levels[np.maximum(np.arange(len(levels)) - _RISE_FRAMES, 0)], 0)
    strength = rises.mean(axis=1)
    padded = np.concatenate([np.zeros(_APART), strength, np.zeros(_APART)])
    is_onset = strength > _LEAST_RISE
    for shift in range(_APART):
        is_onset &= strength > padded[shift : shift + len(strength)]
        is_onset &= strength >= padded[_APART + 1 + shift :][: len(strength)]
    return Onsets(strength, np.flatnonzero(is_onset), rises[is_onset])
