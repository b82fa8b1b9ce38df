"""Fit the constants of `find_scenes` to videos with labelled scenes, and print them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import argument_parser
from vire.analysis.scenes.accuracy import score_scenes
from vire.analysis.scenes.finder import BoundaryModel, boundary_cues
from vire.analysis.scenes.rows import Floats, Starts, shot_rows

THRESHOLDS = np.linspace(0.2, 1.4, 25)
# The files count frames and give no rate. The true ones are near this.
FRAME_RATE = 25


@dataclass
class LabelledVideo:
    name: str
    colour: Floats
    semantic: Floats
    truth: Starts
    times: Floats | None = None

    def f(self, found: Starts) -> float:
        return score_scenes(self.truth, found, len(self.colour)).f

    @cached_property
    def cues(self) -> Floats | None:
        return boundary_cues(self.colour, self.semantic, self.times)


def load_videos(folder: Path) -> list[LabelledVideo]:
    videos = []
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as arrays:
            colour, semantic = shot_rows(arrays["colour"], arrays["semantic"])
            times = (arrays["shot_frames"] + [0, 1]) / FRAME_RATE
            videos.append(LabelledVideo(path.stem, colour, semantic, arrays["scene_starts"], times))
    if not videos:
        raise SystemExit(f"{folder} holds no .npz files")
    return videos


def untimed(videos: Sequence[LabelledVideo]) -> list[LabelledVideo]:
    return [replace(video, times=None) for video in videos]


def fit(videos: Sequence[LabelledVideo]) -> BoundaryModel:
    """Weights by logistic regression, then the threshold with the best mean F."""
    usable = [(video, video.cues) for video in videos if video.cues is not None]
    labels = [np.isin(np.arange(len(cues)) + 1, video.truth) for video, cues in usable]
    # A long video is more evidence than a short one, but it is still a single style of editing.
    shares = np.concatenate([np.full(len(cues), len(cues) ** -0.5) for _, cues in usable])
    regression = LogisticRegression(C=100, solver="newton-cholesky").fit(
        np.vstack([cues for _, cues in usable]), np.concatenate(labels), shares / shares.mean()
    )
    weights = tuple(regression.coef_[0].round(2).tolist())
    intercept = round(float(regression.intercept_[0]), 2)
    models = [BoundaryModel(weights, intercept, round(float(t), 2)) for t in THRESHOLDS]
    scores = [np.mean([video.f(model.starts(cues)) for video, cues in usable]) for model in models]
    # F is jagged in the threshold, so take the top of a smooth curve through it.
    return models[np.polyval(np.polyfit(THRESHOLDS, scores, 4), THRESHOLDS).argmax()]


def main() -> None:
    videos = load_videos(argument_parser(__doc__).parse_args().data / "scenes")
    print(f"MODEL = {fit(untimed(videos))}")
    print(f"TIMED_MODEL = {fit(videos)}")


if __name__ == "__main__":
    main()
