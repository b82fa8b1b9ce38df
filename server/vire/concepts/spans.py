"""Where in one video each concept is present."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vire.analysis.confidence import PRESENT
from vire.concepts.built_in import BUILT_IN, Group
from vire.concepts.taught.detectors import CannotDetect
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Span:
    start: float
    end: float
    confidence: float
    """The highest among its shots."""


@dataclass(frozen=True)
class Presence:
    name: str
    group: Group | Literal["taught"]
    spans: list[Span]


def concepts_of(snapshot: Snapshot, video_id: int) -> list[Presence]:
    """Those that are present anywhere in it, the longest present first."""
    rows = snapshot.rows_of(video_id)
    starts, ends = snapshot.times_of(rows)
    found = []
    for name in snapshot.concepts.names:
        with suppress(CannotDetect):
            if spans := _spans(snapshot.concepts.reader(name)(rows), starts, ends):
                group = BUILT_IN[name].group if name in BUILT_IN else "taught"
                found.append(Presence(name, group, spans))
    return sorted(found, key=lambda own: -sum(span.end - span.start for span in own.spans))


def _spans(confidences: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> list[Span]:
    edges = np.flatnonzero(np.diff(confidences >= PRESENT, prepend=False, append=False))
    return [
        Span(float(starts[a]), float(ends[b - 1]), round(float(confidences[a:b].max()), 3))
        for a, b in edges.reshape(-1, 2)
    ]
