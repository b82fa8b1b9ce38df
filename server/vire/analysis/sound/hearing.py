"""The built-in sound concepts of a shot, as log-odds."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from vire.analysis.sound.features.rows import standard_scores
from vire.analysis.sound.features.shots import ShotSound
from vire.analysis.sound.features.stretch import Stretch
from vire.analysis.sound.gaussian import Model
from vire.analysis.sound.names import NAMES
from vire.analysis.sound.voices import seconds_of_talk, sex_cues, turn_cues, voice_inputs

WEIGHTS = Path(__file__).with_name("hearing.npz")

_CERTAIN = 13.0
_FAINT_DB = -68.0
_FAINTER_THAN_AROUND_DB = 48.0
_DB_PER_UNIT = 2.5
_SHORTEST_MONOLOGUE = 4.5
_SECONDS_FOR_TURNS = 12.0
_LEAST_VOICE = 0.42


@dataclass(frozen=True)
class Hearing:
    kinds: Model
    """A network from the row to `KINDS`."""
    voice: Model
    """A network from a spoken frame to whether it is a woman's."""
    sexes: Model
    """A line from `sex_cues` to whether a woman speaks, and one to whether a man does."""
    turns: Model
    """A line from `turn_cues` to whether one person speaks, not several."""

    def log_odds(self, shot: ShotSound) -> np.ndarray:
        """In the order of `NAMES`."""
        if shot.is_silent:
            return np.where(np.array(NAMES) == "silence", _CERTAIN, -_CERTAIN)
        kinds = run_network(self.kinds, standard_scores(shot.row))
        # Cries and grunts glide as speech does, so the voice detector must agree.
        kinds[0] = _both(kinds[0], 14 * (shot.stretch.surest_voice - _LEAST_VOICE))
        speech, music = kinds[:2]
        sexes = _line(self.sexes, sex_cues(self.votes(shot.stretch)))
        heard = [*kinds, *_both(speech, sexes), _both(speech, self._monologue(shot, speech))]
        silence = _silence(shot, max(speech, music))
        return np.append(np.minimum(heard, -silence), silence)

    def votes(self, stretch: Stretch) -> np.ndarray:
        return run_network(self.voice, voice_inputs(stretch))[:, 0]

    def one_speaker(self, stretch: Stretch) -> float:
        return float(_line(self.turns, turn_cues(stretch, self.votes(stretch)))[0])

    def _monologue(self, shot: ShotSound, speech: float) -> float:
        """A cutaway is too short to tell, so the talk is followed beyond the shot."""
        long_enough = 1.5 * (seconds_of_talk(shot.around, shot.own) - _SHORTEST_MONOLOGUE)
        if min(long_enough, speech) < -4:
            return long_enough
        return float(_both(long_enough, self.one_speaker(shot.widened(_SECONDS_FOR_TURNS))))


def run_network(network: Model, inputs: np.ndarray) -> np.ndarray:
    hidden = np.maximum(inputs @ network["first"] + network["first_bias"], 0)
    return hidden @ network["last"] + network["last_bias"]


def _line(model: Model, cues: np.ndarray) -> np.ndarray:
    return cues @ model["slopes"] + model["constants"]


def _silence(shot: ShotSound, speech_or_music: float) -> float:
    """A faint recording of speech or music is not silence, but a lull in a loud one is."""
    faint = min((_FAINT_DB - shot.loudest) / _DB_PER_UNIT, -speech_or_music)
    drop = float(shot.around["level"].max()) - shot.loudest
    return max(faint, (drop - _FAINTER_THAN_AROUND_DB) / _DB_PER_UNIT)


def _both(first: float, second: np.ndarray | float) -> np.ndarray:
    """The log-odds that two independent things are both so."""
    return -np.logaddexp(np.logaddexp(-first, -second), -first - second)


@cache
def built_in_hearing() -> Hearing:
    """`WEIGHTS` holds each array under the name of its part and its own, with a dot between."""
    parts: dict[str, Model] = {}
    with np.load(WEIGHTS) as arrays:
        for key in arrays:
            part, name = key.split(".")
            parts.setdefault(part, {})[name] = arrays[key]
    return Hearing(**parts)
