"""Concepts by sound: the built-in ones, those taught from examples, and the paper's runs."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.common import argument_parser, print_table
from vire.analysis.confidence import PRESENT, from_bytes
from vire.analysis.sound import teaching
from vire.analysis.sound.hearing import Hearing
from vire.concepts.sound import NAMES
from vire.indexing.listening import describe_sound
from vire.media.sound import stated_duration
from vire.progress import unreported

_EXAMPLES = (1, 5, 10)
_DRAWS = 20


@dataclass(frozen=True)
class Clips:
    """The clips of `voices`, `music` and `esc`, each as one shot."""

    sets: np.ndarray
    classes: np.ndarray
    """A voice's sex, a noise's category, or "music"."""
    origins: np.ndarray
    """The speaker, the piece or the recording."""
    rows: np.ndarray
    concepts: np.ndarray

    def confidences(self, name: str) -> np.ndarray:
        return from_bytes(self.concepts[:, NAMES.index(name)])


def hear_clips(data: Path, hearing: Callable[[Path], Hearing | None] = lambda _: None) -> Clips:
    clips = []
    for folder in ("voices", "music", "esc"):
        for name, label in json.loads((data / folder / "labels.json").read_text("utf-8")).items():
            file = data / folder / name
            whole = [(0.0, stated_duration(file) or 0.0)]
            rows, concepts = describe_sound(file, 0, whole, unreported, hearing(file))
            kind = label.get("sex") or label.get("category") or folder
            origin = label.get("speaker") or label.get("title") or name.split("-")[1]
            clips.append((folder, kind, f"{folder} {origin}", rows[0], concepts[0]))
    return Clips(*map(np.array, zip(*clips, strict=True)))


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
    print_untaught("Built in (`training.sound` cross-validates these on its own data)", clips)
    print_table(
        f"Taught by sound: MAP on esc over {_DRAWS} draws a class; chance is 0.10",
        ["method", *(f"from {count}" for count in _EXAMPLES)],
        ([m, *(_taught_precision(clips, m, n) for n in _EXAMPLES)] for m in teaching.METHODS),
    )


if __name__ == "__main__":
    report(argument_parser(__doc__).parse_args().data)
