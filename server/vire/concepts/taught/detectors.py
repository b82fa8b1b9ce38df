"""A taught concept, ready to score shots."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np
from sqlalchemy import Connection

from vire.search.snapshot import Snapshot


class Detector(Protocol):
    def confidences(self, snapshot: Snapshot) -> np.ndarray:
        """float32 per row from 0 to 1, or NaN where the shot lacks what it needs."""


def load_detectors(connection: Connection) -> Mapping[str, Detector]:
    """By name. It is called for every new snapshot."""
    return {}
