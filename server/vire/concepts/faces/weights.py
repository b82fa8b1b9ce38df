"""The fitted weights, which training/faces.py writes. Each row has one for each class."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
ANY_NETWORK = "*"


class Weights(NamedTuple):
    prompts: tuple[str, ...]
    by_prompt: np.ndarray
    by_cue: np.ndarray
    bias: np.ndarray


@cache
def load_weights(network: str) -> Weights:
    """With a picture network that they were not fitted for, the cascade decides alone."""
    fitted = json.loads(WEIGHTS_FILE.read_bytes())
    saved = fitted.get(network, fitted[ANY_NETWORK])
    tables = list(saved["prompts"].values()), saved["cues"], saved["bias"]
    return Weights(tuple(saved["prompts"]), *(np.array(table) for table in tables))


@cache
def weights_digest() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_text("utf-8").encode()).hexdigest()[:16]
