"""Concepts by sound: the built-in ones, those taught from examples, and the paper's runs."""

from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.common import argument_parser, print_table
from benchmarks.sound_clips import Clips, hear_clips
from benchmarks.sound_runs import print_mt6, print_mt7
from vire.analysis.confidence import PRESENT
from vire.analysis.sound import teaching

_EXAMPLES = (1, 5, 10)
_DRAWS = 20


def print_untaught(title: str, clips: Clips) -> None:
    voices, everything = clips.sets == "voices", np.ones(len(clips.sets), bool)
    trials = [
        ("female-speech", "voices", voices, clips.classes == "female"),
        ("male-speech", "voices", voices, clips.classes == "male"),
        ("speech", "all three", everything, voices),
        ("female-speech", "all three", everything, clips.classes == "female"),
        ("music", "all three", everything, clips.sets == "music"),
    ]
    rows = []
    for name, among, scored, wanted in trials:
        confidences, truth = clips.confidences(name)[scored], wanted[scored]
        wrong = int(((confidences >= PRESENT) != truth).sum())
        precision = average_precision_score(truth, confidences)
        rows.append([name, among, truth.mean(), precision, f"{wrong} of {len(truth)}"])
    print_table(title, ["concept", "among", "chance", "average precision", "wrong at 0.5"], rows)


def _taught_precision(clips: Clips, method: str, examples: int) -> float:
    """The whole of `esc` is the library. No clip of an example's recording is scored."""
    esc = clips.sets == "esc"
    rows, classes, origins = clips.rows[esc], clips.classes[esc], clips.origins[esc]
    random, precisions = np.random.default_rng(0), []
    for category in np.repeat(np.unique(classes), _DRAWS):
        chosen = random.choice(np.flatnonzero(classes == category), examples, replace=False)
        scored = ~np.isin(origins, origins[chosen])
        if (wanted := classes[scored] == category).any():
            model = teaching.fit(method, rows[chosen], rows[:0], rows)
            odds = teaching.log_odds(model, rows[scored])
            precisions.append(average_precision_score(wanted, odds))
    return float(np.mean(precisions))


def report(data: Path) -> None:
    clips = hear_clips(data)
    print_untaught(
        "Untaught. `music` and `esc` were trained on; `training.sound` cross-validates", clips
    )
    print_table(
        f"Taught by sound: MAP on esc over {_DRAWS} draws a class; chance is 0.10",
        ["method", *(f"from {count}" for count in _EXAMPLES)],
        ([m, *(_taught_precision(clips, m, n) for n in _EXAMPLES)] for m in teaching.METHODS),
    )
    print_mt6(clips)
    print_mt7(clips, data)


if __name__ == "__main__":
    report(argument_parser(__doc__).parse_args().data)
