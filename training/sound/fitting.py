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
from vire.analysis.sound.gaussian import Model, fit_gaussian, log_ratio, select_features
from vire.analysis.sound.hearing import KINDS, Hearing
from vire.analysis.sound.voices import sex_cues, turn_cues, voice_inputs

SEXES = ("female", "male")

_OUTDOORS = {"outdoor": 1, "vehicle": 1, "machine": np.nan, "crowd": np.nan, "unknown": np.nan}
_VEHICLES = {"vehicle": 1, "machine": np.nan}
_TURN_FEATURES = 5
# New voices are harder than those that were learnt, by about this much in cross-validation.
_MODESTY = 0.75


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
    lines = [_line(cues, [shot.truth[f"{sex}-speech"] for shot in shots]) for sex in SEXES]
    terms = _MODESTY * np.transpose(lines)
    return {"slopes": terms[:-1], "constants": terms[-1]}


def _fit_turns(hearing: Hearing, talks: Sequence[Example]) -> Model:
    stretches = [talk.sound.stretch for talk in talks]
    cues = np.array([turn_cues(stretch, hearing.votes(stretch)) for stretch in stretches])
    alone = np.array([len(talk.content.speakers) == 1 for talk in talks])
    mean, spread = cues.mean(axis=0), cues.std(axis=0)
    cues = (cues - mean) / spread
    features = select_features(cues[alone], cues[~alone], _TURN_FEATURES)
    model = fit_gaussian(cues[alone], cues[~alone], features)
    ratios = np.arcsinh(log_ratio(model, cues[:, features]))
    calibration = _MODESTY * _line(ratios[:, None], alone.tolist())
    return {**model, "mean": mean, "spread": spread, "calibration": calibration}


def _line(inputs: np.ndarray, wanted: Sequence[float]) -> np.ndarray:
    """Slopes and a constant that give log-odds."""
    regression = LogisticRegression().fit(inputs, wanted)
    return np.append(regression.coef_[0], regression.intercept_)
