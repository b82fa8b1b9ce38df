"""How likely a picture is to show what a few words describe."""

import numpy as np

from vire.analysis import meaning
from vire.models.picture.encoders import embed_text
from vire.search.chunk import Chunk
from vire.search.cosines import cosines
from vire.search.features import MEANING


def describe(description: str) -> np.ndarray:
    """All that `log_odds` needs of it: float32, and worth storing, as it takes the network."""
    return meaning.rotate(embed_text(f"a photo of {description}"))[None]


def log_odds(described: np.ndarray, chunk: Chunk) -> np.ndarray:
    """For each shot of a chunk that has MEANING, calibrated so that 0 is an even chance."""
    return 100 * (cosines(chunk.columns[MEANING].rows, described)[0] - 0.08)
