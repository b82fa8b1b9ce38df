"""Every concept, built in or taught, as confidences over one snapshot."""

import difflib
import threading
import weakref
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from cachetools import LRUCache
from sqlalchemy import Connection

from vire.analysis.confidence import from_bytes
from vire.concepts.built_in import BUILT_IN, PAPERS
from vire.concepts.taught.detectors import load_detectors
from vire.errors import VireError
from vire.search.snapshot import Snapshot

_CACHED_COLUMNS = 32


class Vocabulary:
    papers: Sequence[str] = PAPERS

    def __init__(self, snapshot: Snapshot, connection: Connection) -> None:
        # The snapshot holds this; a cycle would keep its gigabytes until the next collection.
        self._snapshot: Snapshot = weakref.proxy(snapshot)
        self._taught = load_detectors(connection)
        self._columns: LRUCache[str, np.ndarray] = LRUCache(_CACHED_COLUMNS)
        self._caching = threading.Lock()

    def confidences(self, name: str) -> np.ndarray:
        with self._caching:
            column = self._columns.get(name)
        if column is None:
            column = self._detect(name)
            with self._caching:
                self._columns[name] = column
        return column

    def built_in_at(self, row: int) -> Mapping[str, float]:
        part, place = self._snapshot.locate(row)
        return {
            name: float(from_bytes(column.rows[place, concept.column]))
            for name, concept in BUILT_IN.items()
            if (column := part.chunk.columns.get(concept.feature)) and not column.absent[place]
        }

    def mean(self, name: str) -> float:
        return self._means[name]

    @cached_property
    def _means(self) -> dict[str, float]:
        return {
            n: float(np.nanmean(self._detect(n)))
            for n in BUILT_IN
            if self._snapshot.has(BUILT_IN[n].feature)
        }

    def _detect(self, name: str) -> np.ndarray:
        if concept := BUILT_IN.get(name):
            stored = self._snapshot.scan(
                concept.feature, 1, lambda _, rows: rows[:, concept.column]
            )[0]
            return np.where(stored < 0, np.float32(np.nan), from_bytes(stored))
        if detector := self._taught.get(name):
            return detector.confidences(self._snapshot)
        near = difflib.get_close_matches(name.lower(), [*BUILT_IN, *self._taught], n=3)
        advice = (
            f"did you mean {' or '.join(near)}?" if near else "`vire concepts list` names them."
        )
        raise VireError(f"There is no concept {name!r}; {advice}")
