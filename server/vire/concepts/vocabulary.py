"""Every concept, built in or taught, as confidences over one snapshot."""

import difflib
import threading
import weakref
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

import numpy as np
from cachetools import LRUCache
from sqlalchemy import Connection

from vire.analysis.confidence import from_bytes
from vire.concepts import rank_sum
from vire.concepts.built_in import BUILT_IN, PAPERS, BuiltIn
from vire.concepts.taught.detectors import load_detectors
from vire.concepts.taught.names import query_name
from vire.errors import VireError
from vire.search.snapshot import Snapshot

# Each takes 4 bytes a shot.
_CACHED_COLUMNS = 8


class Vocabulary:
    papers: Sequence[str] = PAPERS

    def __init__(self, snapshot: Snapshot, connection: Connection) -> None:
        # The snapshot holds this; a cycle would keep its gigabytes until the next collection.
        self._snapshot: Snapshot = weakref.proxy(snapshot)
        self._taught = load_detectors(connection)
        self.names: Sequence[str] = [*BUILT_IN, *self._taught]
        self._columns: LRUCache[str, np.ndarray] = LRUCache(_CACHED_COLUMNS)
        self._caching = threading.Lock()

    @cached_property
    def usual(self) -> Mapping[str, float]:
        """Those that tell what a shot is about, and not how it was filmed or recorded."""
        browsed = {name: own for name, own in BUILT_IN.items() if own.group in ("paper", "picture")}
        typical = {own.feature: self._snapshot.typical(own.feature) for own in browsed.values()}
        means = {f: from_bytes(rows).mean(axis=0) for f, rows in typical.items() if len(rows)}
        return {
            name: float(means[own.feature][own.column])
            for name, own in browsed.items()
            if own.feature in means
        }

    def confidences(self, name: str) -> np.ndarray:
        name = query_name(name)
        with self._caching:
            column = self._columns.get(name)
        if column is None:
            column = self._detect(name)
            with self._caching:
                self._columns[name] = column
        return column

    def reader(self, name: str) -> Callable[[range], np.ndarray]:
        if (concept := BUILT_IN.get(name)) and not concept.sound:
            return partial(self._stored, concept)
        column = self.confidences(name)
        return lambda rows: column[rows.start : rows.stop]

    def _stored(self, concept: BuiltIn, rows: range) -> np.ndarray:
        part, first = self._snapshot.locate(rows.start)
        column = part.chunk.columns.get(concept.feature)
        if column is None or column.absent[first]:
            return np.full(len(rows), np.nan, np.float32)
        return from_bytes(column.rows[first : first + len(rows), concept.column])

    def _detect(self, name: str) -> np.ndarray:
        if concept := BUILT_IN.get(name):
            seen = self._levels(concept)
            if concept.sound is None:
                return rank_sum.BY_LEVEL.take(seen)
            heard, weight = concept.sound
            return rank_sum.fuse(seen, self._levels(BUILT_IN[heard]), weight)
        if detector := self._taught.get(name):
            return detector.confidences(self._snapshot)
        near = " or ".join(difflib.get_close_matches(name, self.names, n=3))
        advice = f"did you mean {near}?" if near else "`vire concepts list` names them all."
        raise VireError(f"There is no concept {name!r}; {advice}")

    def _levels(self, concept: BuiltIn) -> np.ndarray:
        levels = np.full(self._snapshot.size, rank_sum.MISSING, np.uint16)
        for part in self._snapshot.parts:
            if column := part.chunk.columns.get(concept.feature):
                levels[part.rows] = column.rows[:, concept.column]
                levels[part.rows][column.gaps] = rank_sum.MISSING
        levels[np.flatnonzero(~self._snapshot.alive)] = rank_sum.MISSING
        return levels
