"""The features of section 2.2 of the VIRE paper, under its names.

Those with long tails are given as logarithms, which suits a Gaussian classifier and a byte.
"""

import numpy as np

from vire.analysis.sound.features.clusters import cluster_distances
from vire.analysis.sound.features.frames import BANDS, PER_SECOND
from vire.analysis.sound.features.onsets import Onsets
from vire.analysis.sound.features.stretch import Stretch, deviation, mean, quantiles

NAMES = (
    "spreaddev",
    "harmdev",
    "flengthdev",
    "F0dev",
    "F0med",
    "clustmean",
    "clustmed",
    "clustdev",
    "SNR",
    "spectral_kurtosis",
    "spectral_variance",
    "onset_kurtosis",
    "onset_skewness",
    "hi_onset_ratio",
    "ioi_dev",
    "onset_loudness_variance",
    "zero_crossing_ratio",
)
_PLACES = np.linspace(-1, 1, BANDS, dtype=np.float32)


def paper_features(stretch: Stretch, onsets: Onsets) -> list[float]:
    """In the order of `NAMES`."""
    heard = stretch.foreground
    return [
        deviation(heard["spread"]),
        deviation(heard["harmonicity"]),
        deviation(heard["comb"]),
        deviation(stretch.octaves),
        *quantiles(stretch.octaves, 0.5),
        *voice_changes(stretch.cepstra[stretch.voiced]),
        _signal_to_noise(stretch),
        *_envelope_shape(stretch),
        *_onset_shape(onsets),
        np.log(0.02 + deviation(np.diff(onsets.frames) / PER_SECOND)),
        np.log1p(deviation(stretch.level[onsets.frames]) ** 2),
        np.log(0.01 + mean(heard["crossings"])),
    ]


def voice_changes(cepstra: np.ndarray) -> list[float]:
    """clustmean, clustmed and clustdev."""
    distances = cluster_distances(np.ascontiguousarray(cepstra[:, 1:]))
    return [mean(distances), *quantiles(distances, 0.5), deviation(distances)]


def _signal_to_noise(stretch: Stretch) -> float:
    if stretch.voiced.all() or not stretch.voiced.any():
        return 0.0
    return mean(stretch.level[stretch.voiced]) - mean(stretch.level[~stretch.voiced])


def _envelope_shape(stretch: Stretch) -> tuple[float, float]:
    variance, kurtosis = _moments(np.exp(stretch.bands[stretch.prominent] * np.float32(0.1151)))
    return np.log1p(mean(kurtosis)), np.log(1e-6 + mean(variance))


def _onset_shape(onsets: Onsets) -> tuple[float, float, float]:
    shares = onsets.rises / onsets.rises.sum(axis=1, keepdims=True)
    centres = shares @ _PLACES
    offsets = _PLACES - centres[:, None]
    weighted = shares * offsets * offsets
    skewness = (weighted * offsets).sum(axis=1) / (weighted.sum(axis=1) + 1e-3) ** 1.5
    return np.log1p(mean(_moments(onsets.rises)[1])), mean(skewness), mean(centres > 0)


def _moments(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row's variance and kurtosis."""
    squares = np.square(rows - rows.mean(axis=1, keepdims=True))
    variance = squares.mean(axis=1)
    return variance, np.square(squares).mean(axis=1) / (np.square(variance) + 1e-20)
