"""The frontal face cascade that scikit-image bundles, which was trained for OpenCV."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from defusedxml import ElementTree

from vire.analysis.faces.cascade import Cascade
from vire.models.cache import ModelUnavailable

_FILE = "lbpcascade_frontalface_opencv.xml"
# OpenCV's allowance for rounding: a threshold is often exactly the sum of some votes.
_SLACK = 1e-5


@cache
def face_cascade() -> Cascade:
    root = ElementTree.parse(_bundled())

    def table(path: str) -> np.ndarray:
        return np.array([(each.text or "").split() for each in root.iterfind(path)], float)

    # A node is two links, its feature, and a bit for each pattern that takes the first leaf.
    nodes, leaves = table(".//internalNodes").astype("<i4"), table(".//leafValues")
    chosen = np.unpackbits(nodes[:, 3:].copy().view(np.uint8), axis=1, bitorder="little")
    return Cascade(
        cells=table(".//rect").astype(np.int64)[nodes[:, 2]],
        votes=np.where(chosen, leaves[:, :1], leaves[:, 1:]).astype(np.float32),
        bounds=np.append(0, table(".//stages/_/maxWeakCount").cumsum()).astype(np.int64),
        thresholds=(table(".//stageThreshold")[:, 0] - _SLACK).astype(np.float32),
    )


def _bundled() -> Path:
    """Found without importing the package, which takes longer than a short clip does."""
    package = find_spec("skimage")
    if package and package.origin:
        path = Path(package.origin).parent / "data" / _FILE
        if path.is_file():
            return path
    raise ModelUnavailable(f"The installed scikit-image lacks {_FILE}, which its release 0.26 has")
