"""From each step's probabilities to transitions with a kind and an extent."""

from dataclasses import dataclass

import numpy as np

from vire.analysis.shots.classifier import KINDS

DOUBT = 0.4
"""A step less likely than this to be a change is within a shot."""
_SURE_OF_CUT = 0.7
_SURE_OF_CHANGE = 0.8
_CUT = KINDS.index("cut")


@dataclass(frozen=True)
class Transition:
    kind: str
    first_step: int
    last_step: int


def read_run(chances: np.ndarray) -> list[Transition]:
    """The transitions in a run of steps that may all be changes; `chances` is steps × kinds."""
    transitions, first = [], 0
    for cut in np.flatnonzero(chances[:, _CUT] > _SURE_OF_CUT).tolist():
        transitions += [*_likeliest(chances[first:cut], first), Transition("cut", cut, cut)]
        first = cut + 1
    return transitions + _likeliest(chances[first:], first)


def _likeliest(chances: np.ndarray, first: int) -> list[Transition]:
    """One gradual transition, a cut that could be mistaken for one, or nothing."""
    if not len(chances) or 1 - chances[:, 0].min() < _SURE_OF_CHANGE:
        return []
    kind = 1 + int(chances[:, 1:].sum(0).argmax())
    if kind == _CUT or len(chances) == 1:
        cut = first + int(chances[:, _CUT].argmax())
        return [Transition("cut", cut, cut)]
    return [Transition(KINDS[kind], first, first + len(chances) - 1)]
