"""Scene accuracy on labelled videos, and the soft-semantics paper's experiments E1 to E6.

The data hold no concept confidences, so the channels of VGG19 stand in for the paper's
detectors. They have no labels, so all are used: the best J by AP or delta-AP cannot be chosen.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import numpy as np
from scipy.signal import find_peaks

from benchmarks.common import argument_parser, print_table
from training.scenes import LabelledVideo, fit, load_videos
from vire.analysis.scenes import find_scenes
from vire.analysis.scenes.accuracy import score_scenes
from vire.analysis.scenes.cues import describe_shots
from vire.analysis.scenes.rows import Floats, Starts
from vire.analysis.scenes.soft_semantics import (
    THRESHOLDS,
    Votes,
    count_votes,
    f_by_threshold,
    fit_threshold,
    fit_weight,
)

WEIGHTS = np.arange(21) / 20
Videos = Sequence[LabelledVideo]


def groups(videos: Videos) -> dict[str, list[int]]:
    """The positions of the videos from each source."""
    members: dict[str, list[int]] = {}
    for position, video in enumerate(videos):
        members.setdefault(video.name.split("-")[0], []).append(position)
    return members


def equal_lengths(video: LabelledVideo, shots: int = 10) -> Starts:
    return np.arange(0, len(video.colour), shots)


def novelty_peaks(video: LabelledVideo, window: int = 4, height: float = 0) -> Starts:
    """Cut where the mean shots before and after differ most, `height` deviations above usual."""
    rows = describe_shots(video.colour, video.semantic)
    sums = np.cumsum(np.pad(rows, ((window + 1, window), (0, 0)), "reflect"), axis=0)
    change = sums[2 * window :] - 2 * sums[window:-window] + sums[: -2 * window]
    novelty = np.linalg.norm(change[: len(rows)], axis=1)
    return np.append(0, find_peaks(novelty, novelty.mean() + height * novelty.std())[0])


def chosen_by_others(scores: Floats) -> list[int]:
    """For each video (row), the setting (column) with the best mean F on the other videos."""
    return (scores.sum(axis=0) - scores).argmax(axis=1).tolist()


def best_on_others(videos: Videos, candidates: list[list[Starts]]) -> list[Starts]:
    pairs = zip(videos, candidates, strict=True)
    scores = np.array([[video.f(found) for found in row] for video, row in pairs])
    return [row[best] for row, best in zip(candidates, chosen_by_others(scores), strict=True)]


def fitted_on_others(videos: Videos) -> list[Starts]:
    found = []
    for video in videos:
        model = fit([other for other in videos if other is not video])
        found.append(np.arange(1) if video.cues is None else model.starts(video.cues))
    return found


def methods(videos: Videos, votes: list[Votes], grid: Floats) -> dict[str, list[Starts]]:
    """The scenes that each method finds in each video."""
    lengths = [[equal_lengths(video, shots) for shots in range(2, 31)] for video in videos]
    settings = list(product((2, 3, 4, 6, 8), (-1, -0.5, 0, 0.5)))
    peaks = [[novelty_peaks(video, *setting) for setting in settings] for video in videos]
    mixes = list(product(WEIGHTS, THRESHOLDS))
    chosen = chosen_by_others(grid.reshape(len(videos), -1))
    return {
        "equal lengths": [equal_lengths(video) for video in videos],
        "equal lengths, CV": best_on_others(videos, lengths),
        "paper, V = T = 0.5": [vote.scenes() for vote in votes],
        "paper, CV": [vote.scenes(*mixes[i]) for vote, i in zip(votes, chosen, strict=True)],
        "novelty peaks": [novelty_peaks(video) for video in videos],
        "novelty peaks, CV": best_on_others(videos, peaks),
        "find_scenes": [find_scenes(video.colour, video.semantic) for video in videos],
        "find_scenes, CV": fitted_on_others(videos),
    }


def print_methods(videos: Videos, results: dict[str, list[Starts]]) -> None:
    rows = []
    for name, scenes in results.items():
        pairs = zip(videos, scenes, strict=True)
        scores = np.array([score_scenes(v.truth, found, len(v.colour)) for v, found in pairs])
        by_group = [scores[members, 2].mean() for members in groups(videos).values()]
        ratio = sum(map(len, scenes)) / sum(len(video.truth) for video in videos)
        rows.append([name, *scores.mean(axis=0), *by_group, ratio])
    columns = ["method", "coverage", "overflow", "F", *groups(videos), "found / true scenes"]
    print_table("Means over videos (CV: fitted without the video that is scored)", columns, rows)


def tuned_on_one(videos: Videos, votes: list[Votes], grid: Floats, tuner: int) -> list[float]:
    """F in E4, E5 and E6, when one video sets the parameters and the rest are tested."""
    tested = [i for i in range(len(videos)) if i != tuner]
    weight = fit_weight(votes[tuner], videos[tuner].truth)
    mixed = np.mean([f_by_threshold(votes[i], videos[i].truth, weight) for i in tested], axis=0)
    colour_only = grid[tested, -1].mean(axis=0)
    thresholds = [fit_threshold(votes[tuner], videos[tuner].truth, v) for v in (1, weight)]
    for_colour, for_mixed = np.searchsorted(THRESHOLDS, thresholds)
    return [mixed.max(), colour_only[for_colour], mixed[for_mixed]]


def print_experiments(videos: Videos, votes: list[Votes], grid: Floats) -> None:
    columns = []
    for members in groups(videos).values():
        group = [videos[i] for i in members], [votes[i] for i in members], grid[members]
        mean = grid[members].mean(axis=0)
        tuned = np.mean([tuned_on_one(*group, tuner) for tuner in range(len(members))], axis=0)
        columns.append([mean[-1].max(), mean[0].max(), mean.max(), *tuned])
    names = [
        "E1 colour; best T",
        "E2 concepts; best T",
        "E3 both; best V and T",
        "E4 both; V from another video, best T",
        "E5 colour; T from another video",
        "E6 both; V and T from another video",
    ]
    title = "F (best: on the tested videos; another: each of the group in turn)"
    print_table(title, ["experiment", *groups(videos)], zip(names, *columns, strict=True))


def draw(videos: Videos, grid: Floats, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4), layout="constrained")
    by_threshold, by_weight = figure.subplots(1, 2, sharey=True)
    for name, members in groups(videos).items():
        mean = grid[members].mean(axis=0)
        v, t = np.unravel_index(mean.argmax(), mean.shape)
        by_threshold.plot(THRESHOLDS, mean[v], label=f"{name}, V = {WEIGHTS[v]:.2f}")
        by_weight.plot(WEIGHTS, mean[:, t], label=f"{name}, T = {THRESHOLDS[t]:.2f}")
    by_threshold.set(xlabel="T, the threshold on the votes", ylabel="mean F", ylim=(0, 1))
    by_weight.set(xlabel="V, the weight of colour against concepts")
    for axes in (by_threshold, by_weight):
        axes.grid(alpha=0.3)
        axes.legend()
    figure.suptitle("The paper's method around each group's best V and T (E3)")
    figure.savefig(path, dpi=120)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="draw F against T and V to this PNG file")
    arguments = parser.parse_args()
    videos = load_videos(arguments.data / "scenes")
    votes = [count_votes(video.colour, video.semantic) for video in videos]
    pairs = zip(videos, votes, strict=True)
    # F by video, V and T.
    grid = np.array([[f_by_threshold(p, video.truth, v) for v in WEIGHTS] for video, p in pairs])
    print_methods(videos, methods(videos, votes, grid))
    print_experiments(videos, votes, grid)
    if arguments.plot:
        draw(videos, grid, arguments.plot)


if __name__ == "__main__":
    main()
