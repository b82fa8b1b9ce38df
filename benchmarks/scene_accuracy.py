"""Scene accuracy, the soft-semantics paper's experiments E1 to E6, and growth with length.

`scenes` holds features but no pictures, so there the channels of VGG19 stand in for the paper's
detectors, and none can be chosen as best. `films` and `msrvtt` go through VIRE's own analysis.
"""

import time
import tracemalloc
from itertools import product
from pathlib import Path

import numpy as np
from scipy.signal import find_peaks

from benchmarks import scene_footage
from benchmarks.common import argument_parser, print_table
from benchmarks.scene_experiments import WEIGHTS, Videos, draw, f_grid, groups, print_experiments
from training.scenes import LabelledVideo, fit, load_videos, untimed
from vire.analysis.scenes import find_scenes
from vire.analysis.scenes.accuracy import score_scenes
from vire.analysis.scenes.cues import describe_shots
from vire.analysis.scenes.rows import Floats, Starts
from vire.analysis.scenes.soft_semantics import THRESHOLDS, Votes, count_votes
from vire.analysis.scenes.timing import without_brief_scenes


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
        starts = np.arange(1)
        if video.cues is not None:
            starts = model.starts(video.cues)
            if video.times is not None:
                starts = without_brief_scenes(starts, model.log_odds(video.cues), video.times)
        found.append(starts)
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
        "find_scenes, CV": fitted_on_others(untimed(videos)),
        "find_scenes with times": [find_scenes(v.colour, v.semantic, v.times) for v in videos],
        "find_scenes with times, CV": fitted_on_others(videos),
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


def cost(shots: int, by_graphs: bool) -> tuple[float, float]:
    """CPU microseconds and peak kilobytes for each shot of a video with scenes of ten."""
    random = np.random.default_rng(0)
    colour, semantic = (
        random.random((shots // 10, width)).repeat(10, axis=0) + random.random((shots, width))
        for width in (108, 101 if by_graphs else 768)
    )
    times = 2.16 * (np.arange(shots)[:, None] + [0, 1])
    tracemalloc.start()
    began = time.process_time()
    if by_graphs:
        count_votes(colour, semantic)
    else:
        find_scenes(colour, semantic, times, unrelated_below=0.5)
    seconds, peak = time.process_time() - began, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return 1e6 * seconds / shots, peak / 1e3 / shots


def print_growth() -> None:
    # The first run also pays for fetching memory from the system.
    rows = [
        [shots, *np.min([cost(shots, False) + cost(shots, True) for _ in range(2)], axis=0)]
        for shots in (500, 5000, 20_000)
    ]
    columns = ["shots", "default, µs", "default, kB", "paper, µs", "paper, kB"]
    print_table("Cost per shot (5,000 shots are three hours)", columns, rows)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", type=Path, help="draw F against T and V to this PNG file")
    parser.add_argument("--no-footage", action="store_true", help="leave out what needs decoding")
    arguments = parser.parse_args()
    videos = load_videos(arguments.data / "scenes")
    votes = [count_votes(video.colour, video.semantic) for video in videos]
    grid = np.array([f_grid(p, video.truth) for video, p in zip(videos, votes, strict=True)])
    print_methods(videos, methods(videos, votes, grid))
    print_experiments(videos, votes, grid)
    print_growth()
    curves = {name: grid[members].mean(axis=0) for name, members in groups(videos).items()}
    if not arguments.no_footage:
        curves["films"] = scene_footage.measure(arguments.data)
    if arguments.plot:
        draw(curves, arguments.plot)


if __name__ == "__main__":
    main()
