"""Every feature of a stretch of sound."""

import numpy as np

from vire.analysis.sound.features.onsets import find_onsets
from vire.analysis.sound.features.paper import paper_features
from vire.analysis.sound.features.stretch import Stretch
from vire.analysis.sound.features.texture import texture_features


def measure(stretch: Stretch) -> np.ndarray:
    """The paper's features come first."""
    onsets = find_onsets(stretch.bands)
    return np.hstack([paper_features(stretch, onsets), texture_features(stretch, onsets)])
