"""From mixtures with known content to a `Hearing`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sklearn.linear_model import LogisticRegression

from training.sound.mixtures import Content
from training.sound.network import fit_network
from vire.analysis.sound.features.rows import standard_scores
from vire.analysis.sound.features.shots import ShotSound
from vire.analysis.sound.gaussian import Model
from vire.analysis.sound.hearing import Hearing
from vire.analysis.sound.names import KINDS
from vire.analysis.sound.voices import sex_cues, turn_cues, voice_inputs

SEXES = ("female", "male")

_OUTDOORS = {"outdoor": 1, "vehicle": 1, "machine": np.nan, "crowd": np.nan, "unknown": np.nan}
_VEHICLES = {"vehicle": 1, "machine": np.nan}
# New voices are harder than those that were learnt, so the log-odds are drawn in.
_MODESTY = 0.75
# The talks are half and half. Unbroken talk in footage is taken to be one person's more often.
_ODDS_OF_ONE_SPEAKER = 1.5


@dataclass(frozen=True)
class Example:
    sound: ShotSound
    content: Content
    fold: int

    @cached_property
    def truth(self) -> dict[str, float]:
        """By concept: 1, 0, or NaN where it is not known."""
        speakers, noise = self.content.speakers, self.content.noise or ""
        unknown = np.nan if "unknown" in speakers else 0
        return {
            "speech": bool(speakers),
            "music": self.content.music,
            "outdoor-sound": _OUTDOORS.get(noise, 0),
            "sport-sound": noise == "crowd",
            "vehicle-sound": _VEHICLES.get(noise, 0),
            **{f"{sex}-speech": 1 if sex in speakers else unknown for sex in SEXES},
        }


def fit_hearing(shots: Sequence[Example], talks: Sequence[Example]) -> Hearing:
    rows = standard_scores(np.array([shot.sound.row for shot in shots]))
    targets = np.array([[shot.truth[kind] for kind in KINDS] for shot in shots], float)
    spoken = [s for s in shots if s.content.speakers and "unknown" not in s.content.speakers]
    hearing = Hearing(fit_network(rows, targets, 64, noise=0.5), _fit_voice(spoken), {}, {})
    return replace(hearing, sexes=_fit_sexes(hearing, spoken), turns=_fit_turns(hearing, talks))


def _fit_voice(shots: Sequence[Example]) -> Model:
    alone = [shot for shot in shots if len(shot.content.speakers) == 1]
    inputs = [voice_inputs(shot.sound.stretch) for shot in alone]
    female = np.repeat([shot.truth["female-speech"] for shot in alone], list(map(len, inputs)))
    return fit_network(np.vstack(inputs), female[:, None].astype(float), 48, noise=0.2)


def _fit_sexes(hearing: Hearing, shots: Sequence[Example]) -> Model:
    cues = np.array([sex_cues(hearing.votes(shot.sound.stretch)) for shot in shots])
    return _fit_lines(cues, [[shot.truth[f"{sex}-speech"] for shot in shots] for sex in SEXES])


def _fit_turns(hearing: Hearing, talks: Sequence[Example]) -> Model:
    stretches = [talk.sound.stretch for talk in talks]
    cues = np.array([turn_cues(stretch, hearing.votes(stretch)) for stretch in stretches])
    line = _fit_lines(cues, [[len(talk.content.speakers) == 1 for talk in talks]])
    return {**line, "constants": line["constants"] + np.log(_ODDS_OF_ONE_SPEAKER)}


def _fit_lines(cues: np.ndarray, truths: Sequence[Sequence[float]]) -> Model:
    """A logistic regression for each of `truths`."""
    mean, spread = cues.mean(axis=0), cues.std(axis=0)
    fits = [LogisticRegression(C=0.3).fit((cues - mean) / spread, truth) for truth in truths]
    slopes = np.transpose([fit.coef_[0] / spread for fit in fits])
    constants = np.hstack([fit.intercept_ for fit in fits]) - mean @ slopes
    return {"slopes": _MODESTY * slopes, "constants": _MODESTY * constants}
