"""Figures for speakers, pieces and recordings that the model has not heard."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.common import print_table
from benchmarks.concepts_by_sound import print_untaught
from benchmarks.sound_clips import hear_clips
from training.sound.fitting import Example, fit_hearing
from training.sound.sources import FOLDS, Source
from vire.analysis.sound.names import NAMES


def cross_validate(
    shots: Sequence[Example], talks: Sequence[Example], sources: Sequence[Source], data: Path
) -> None:
    hearings = [
        fit_hearing(*([each for each in part if each.fold != fold] for part in (shots, talks)))
        for fold in range(FOLDS)
    ]
    odds = np.array([hearings[shot.fold].log_odds(shot.sound) for shot in shots])
    rows = [
        _figures(name, odds[:, NAMES.index(name)], [shot.truth[name] for shot in shots])
        for name in shots[0].truth
    ]
    alone = np.array([hearings[talk.fold].one_speaker(talk.sound.stretch) for talk in talks])
    rows.append(_figures("one speaker", alone, [len(t.content.speakers) == 1 for t in talks]))
    columns = ["concept", "chance", "average precision", "precision", "recall"]
    print_table("Mixtures, cross-validated", columns, rows)
    folds = {file: source.fold for source in sources for file in source.files}
    clips = hear_clips(data, lambda file: hearings[folds.get(file, 0)])
    print_untaught("Untaught, cross-validated", clips)


def _figures(name: str, odds: np.ndarray, truth: Sequence[float]) -> list[object]:
    wanted = np.array(truth, float)
    odds, wanted = odds[~np.isnan(wanted)], wanted[~np.isnan(wanted)] == 1
    precision, recall = wanted[odds > 0].mean(), (odds[wanted] > 0).mean()
    return [name, wanted.mean(), average_precision_score(wanted, odds), precision, recall]
