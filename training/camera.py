"""Fits the weights in vire/analysis/camera/moves.py, on one half of the generated moves."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.camera_motion import Case, generated
from benchmarks.common import argument_parser
from vire.analysis.camera.moves import cues


def fit(cases: Sequence[Case]) -> list[tuple[float, ...]]:
    """Pans and tilts share their weights, and so do opposite directions."""
    cases = [case for case in cases if any(case.steps)]
    found = np.array([cues([step for step in case.steps if step]) for case in cases])
    truth = np.array([case.truth[4:] for case in cases])
    weights = []
    for rows in (slice(0, 4), slice(4, 6)):
        model = LogisticRegression(C=10, fit_intercept=False)
        model.fit(found[:, rows].reshape(-1, found.shape[2]), truth[:, rows].ravel())
        weights.append(tuple(model.coef_[0].round(2).tolist()))
    return weights


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    shift, zoom = fit(list(generated(data, 0)))
    print(f"_SHIFT_WEIGHTS = {shift}\n_ZOOM_WEIGHTS = {zoom}")


if __name__ == "__main__":
    main()
