"""Concept confidences from embeddings alone, with no training."""

from collections.abc import Sequence

import numpy as np
from filelock import FileLock

from vire.analysis import meaning
from vire.concepts.prompts import Prompts, prompts_digest
from vire.models.picture.encoders import cpu_folder, text_encoder
from vire.progress import Report

# A lead of 0.05 in cosine, which is a clear one for this kind of network, gives 0.95.
_SHARPNESS = 60.0

_loaded: dict[tuple[Prompts, ...], tuple[dict[str, int], np.ndarray]] = {}


def confidences(concepts: tuple[Prompts, ...], stored: np.ndarray, report: Report) -> np.ndarray:
    """From 0 to 1: a row per stored embedding, a column per concept."""
    if concepts not in _loaded:
        texts = sorted({text for each in concepts for text in (*each.present, *each.absent)})
        columns = {text: column for column, text in enumerate(texts)}
        _loaded[concepts] = columns, _embeddings(texts, prompts_digest(concepts), report)
    columns, embeddings = _loaded[concepts]
    cosines = meaning.decode(stored) @ embeddings.T

    def best(texts: Sequence[str]) -> np.ndarray:
        return cosines[:, [columns[text] for text in texts]].max(axis=1)

    leads = np.stack([best(each.present) - best(each.absent) for each in concepts], axis=1)
    return 1 / (1 + np.exp(-_SHARPNESS * leads))


def _embeddings(texts: Sequence[str], digest: str, report: Report) -> np.ndarray:
    """Kept beside the network, so that indexing need not load its text half."""
    path = cpu_folder() / f"prompts-{digest}.npy"
    if not path.exists():
        encoder = text_encoder(report)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                partial = path.with_suffix(".partial.npy")
                np.save(partial, np.stack([encoder.embed(text) for text in texts]))
                partial.replace(path)
    return meaning.rotate(np.load(path))
