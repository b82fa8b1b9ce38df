"""The soft-semantics paper's experiments E1 to E6, and its figure of F against T and V."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.common import print_table
from training.scenes import LabelledVideo
from vire.analysis.scenes.rows import Floats, Starts
from vire.analysis.scenes.soft_semantics import (
    THRESHOLDS,
    Votes,
    f_by_threshold,
    fit_threshold,
    fit_weight,
)

WEIGHTS = np.arange(21) / 20
EXPERIMENTS = (
    "E1 colour; best T",
    "E2 concepts; best T",
    "E3 both; best V and T",
    "E4 both; V from another video, best T",
    "E5 colour; T from another video",
    "E6 both; V and T from another video",
)
Videos = Sequence[LabelledVideo]
Case = tuple[Votes, Starts]
"""A video's votes and its true scenes."""


def groups(videos: Videos) -> dict[str, list[int]]:
    """The positions of the videos from each source."""
    members: dict[str, list[int]] = {}
    for position, video in enumerate(videos):
        members.setdefault(video.name.split("-")[0], []).append(position)
    return members


def f_grid(votes: Votes, truth: Starts) -> Floats:
    """F by V and T."""
    return np.array([f_by_threshold(votes, truth, weight) for weight in WEIGHTS])


def at_best(grid: Floats) -> list[float]:
    """F in E1, E2 and E3."""
    return [grid[-1].max(), grid[0].max(), grid.max()]


def tuned_on_each(cases: list[Case]) -> Floats:
    """Mean F in E4, E5 and E6, when each case in turn sets the parameters for the rest."""
    return np.mean([_tuned_on(c, cases[:i] + cases[i + 1 :]) for i, c in enumerate(cases)], axis=0)


def _tuned_on(tuner: Case, tested: Sequence[Case]) -> list[float]:
    weights = 1, fit_weight(*tuner)
    colour, mixed = (np.mean([f_by_threshold(*c, v) for c in tested], axis=0) for v in weights)
    for_colour, for_mixed = np.searchsorted(THRESHOLDS, [fit_threshold(*tuner, v) for v in weights])
    return [mixed.max(), colour[for_colour], mixed[for_mixed]]


def print_experiments(videos: Videos, votes: list[Votes], grid: Floats) -> None:
    columns = []
    for members in groups(videos).values():
        cases = [(votes[i], videos[i].truth) for i in members]
        columns.append([*at_best(grid[members].mean(axis=0)), *tuned_on_each(cases)])
    title = "F (best: on the tested videos; another: each of the group in turn)"
    print_table(title, ["experiment", *groups(videos)], zip(EXPERIMENTS, *columns, strict=True))


def draw(grids: Mapping[str, Floats], path: Path) -> None:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure
    from PIL import Image

    figure = Figure(figsize=(9, 3.5), layout="constrained")
    by_threshold, by_weight = figure.subplots(1, 2, sharey=True)
    for name, grid in grids.items():
        v, t = np.unravel_index(grid.argmax(), grid.shape)
        by_threshold.plot(THRESHOLDS, grid[v], label=f"{name}, V = {WEIGHTS[v]:.2f}")
        by_weight.plot(WEIGHTS, grid[:, t], label=f"{name}, T = {THRESHOLDS[t]:.2f}")
    by_threshold.set(xlabel="T, the threshold on the votes", ylabel="mean F", ylim=(0, 0.8))
    by_weight.set(xlabel="V, the weight of colour against concepts")
    for axes in (by_threshold, by_weight):
        axes.grid(alpha=0.3)
        axes.legend(loc="lower center")
    figure.suptitle("The paper's method around each group's best V and T (E3)")
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    # A palette makes the file a third of the size.
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())[..., :3])
    image.quantize(64, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)
