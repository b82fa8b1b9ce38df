"""All tracks and channels as one."""

import numpy as np

from vire.analysis.sound.passages import Passage, Samples

_OPPOSED = -0.3


def mix_down(passage: Passage) -> Samples:
    """Dead channels do not dilute the mix, and those wired the wrong way do not cancel it."""
    channels = np.vstack(list(passage.tracks.values()))
    channels -= channels.mean(axis=1, keepdims=True)
    products = (channels @ channels.T).astype(float)
    sizes = np.sqrt(products.diagonal())
    if not sizes.any():
        return channels[0]
    loudest = sizes.argmax()
    signs = np.where(products[loudest] < _OPPOSED * sizes * sizes[loudest], -1, 1)
    return (signs * sizes[loudest] / sizes.sum()).astype(np.float32) @ channels
