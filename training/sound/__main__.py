"""Fit the built-in sound concepts to mixtures of real recordings, and cross-validate them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import argument_parser
from training.sound.fitting import Example, fit_hearing
from training.sound.mixtures import Content, Mixer
from training.sound.sources import FOLDS, PACKAGES, Source, find_sources
from training.sound.validation import cross_validate
from vire.analysis.sound.features import rows
from vire.analysis.sound.features.frames import measure_frames
from vire.analysis.sound.features.measuring import measure
from vire.analysis.sound.features.shots import ShotSound
from vire.analysis.sound.hearing import WEIGHTS, Hearing
from vire.analysis.sound.passages import Samples
from vire.models.speech.quick_voice import hear_voice

_SHOTS_PER_FOLD = 1500
_TALKS_PER_FOLD = 250
_DRONES_PER_FOLD = 50
_EVERYDAY_ROWS = 100


def make_examples(sources: Sequence[Source]) -> tuple[list[Example], list[Example]]:
    """Shots of any content, and longer talks."""
    shots, talks = [], []
    for fold in range(FOLDS):
        drones = Mixer([], np.random.default_rng(FOLDS + fold))
        shots += [_example(*drones.drone(), fold) for _ in range(_DRONES_PER_FOLD)]
        mixer = Mixer([s for s in sources if s.fold == fold], np.random.default_rng(fold))
        shots += [_example(*mixer.shot(), fold) for _ in range(_SHOTS_PER_FOLD)]
        talks += [_example(*mixer.talk(), fold) for _ in range(_TALKS_PER_FOLD)]
    return shots, talks


def _example(samples: Samples, content: Content, fold: int) -> Example:
    frames = measure_frames(samples, hear_voice)
    return Example(ShotSound(frames, slice(0, len(frames))), content, fold)


def fit_scales(shots: Sequence[Example]) -> None:
    measures = np.array([measure(shot.sound.stretch) for shot in shots], np.float32)
    mean, deviation = measures.mean(axis=0), measures.std(axis=0)
    np.savez(rows.SCALES, mean=mean, deviation=deviation)
    everyday = rows.quantise(measures[:: len(measures) // _EVERYDAY_ROWS])
    np.savez(rows.SCALES, mean=mean, deviation=deviation, everyday=everyday)
    rows.scales.cache_clear()


def save(hearing: Hearing) -> None:
    parts = vars(hearing)
    np.savez(WEIGHTS, **{f"{part}.{n}": parts[part][n] for part in parts for n in parts[part]})


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--debian", type=Path, default=Path("/"), help=f"the root of {', '.join(PACKAGES)}"
    )
    parser.add_argument(
        "--scales",
        action="store_true",
        help="fit the features' scales too; then raise the revision of SOUND",
    )
    arguments = parser.parse_args()
    sources = find_sources(arguments.data, arguments.debian)
    shots, talks = make_examples(sources)
    if arguments.scales:
        fit_scales(shots)
    cross_validate(shots, talks, sources, arguments.data)
    save(fit_hearing(shots, talks))
    print(f"Wrote {WEIGHTS}. Raise the revision of SOUND_CONCEPTS.")


if __name__ == "__main__":
    main()
