"""The features of some videos, side by side in arrays that never change."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from sqlalchemy import Connection

from vire.analysis.context import Neighbourhoods
from vire.analysis.transcript import SOURCES
from vire.analysis.words import block
from vire.analysis.words.index import PlacedBlock, WordIndex
from vire.analysis.words.lines import Lines
from vire.processes import core_count
from vire.search.features import FEATURES, SCENE, TIMELINE, Feature
from vire.search.words.described import Described
from vire.store.blocks import read_blocks
from vire.store.database import shared_view

# Between kernels a scan waits for the interpreter, so stretches are few: two for each core.
# Longer ones leave a core idle at the end, and take memory while they are scanned.
_LEAST_STRETCH_ROWS, _MOST_STRETCH_ROWS = 1 << 15, 1 << 16
_MOST_LOADERS = 4
_SEARCHED = {feature.name: feature for feature in FEATURES if feature.searched}


@dataclass(frozen=True)
class Column:
    rows: np.ndarray
    absent: np.ndarray
    """True for shots without the feature, whose rows are zero."""

    @cached_property
    def gaps(self) -> np.ndarray:
        return np.flatnonzero(self.absent)


@dataclass(frozen=True, eq=False)
class Stretch:
    """Whole videos of a chunk: what one thread scans at a time."""

    rows: slice
    columns: Mapping[Feature, Column]
    neighbourhoods: Neighbourhoods


@dataclass(frozen=True, eq=False)
class Chunk:
    spans: Mapping[int, slice]
    """Each video's rows."""
    video_ids: np.ndarray
    shot_ids: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    takes: np.ndarray
    scenes: np.ndarray
    """Counted within the video; all 0 until its scenes are found."""
    columns: Mapping[Feature, Column]
    words: WordIndex
    lines: Lines
    described: Described

    @cached_property
    def shot_counts(self) -> np.ndarray:
        """For each video, in the order of `spans`."""
        return np.array([span.stop - span.start for span in self.spans.values()])

    @cached_property
    def stretches(self) -> list[Stretch]:
        even = math.ceil(len(self) / (2 * core_count()))
        step = min(max(even, _LEAST_STRETCH_ROWS), _MOST_STRETCH_ROWS)
        firsts = {self.span_of(row).start for row in range(0, len(self), step)}
        return [self._stretch(slice(*edges)) for edges in pairwise([*sorted(firsts), len(self)])]

    def _stretch(self, rows: slice) -> Stretch:
        columns = {f: Column(own.rows[rows], own.absent[rows]) for f, own in self.columns.items()}
        around = Neighbourhoods(self.video_ids[rows], self.starts[rows], self.ends[rows])
        return Stretch(rows, columns, around)

    def prepare(self) -> None:
        """Work out now what is otherwise left until a query needs it."""
        _ = self.stretches, self.words.word_counts, self.words.spellings, self.described.words()

    def span_of(self, place: int) -> slice:
        """The rows of the same video."""
        return self.spans[self.video_ids.item(place)]

    def __len__(self) -> int:
        return len(self.shot_ids)


def load_chunks(
    connection: Connection, batches: Sequence[Mapping[int, int]], model: str
) -> list[Chunk]:
    """Each batch gives its videos' shot counts. Several are loaded side by side."""
    if len(batches) < 2:
        return [_load_chunk(connection, batch, model) for batch in batches]
    view = shared_view(connection)

    def load(batch: Mapping[int, int]) -> Chunk:
        with view() as own:
            return _load_chunk(own, batch, model)

    with ThreadPoolExecutor(min(core_count(), _MOST_LOADERS), "load") as loaders:
        return list(loaders.map(load, batches))


def _load_chunk(connection: Connection, shot_counts: Mapping[int, int], model: str) -> Chunk:
    edges = np.cumsum([0, *shot_counts.values()]).tolist()
    spans = {video: slice(*edges[n : n + 2]) for n, video in enumerate(shot_counts)}
    versions = {name: feature.version_under(model) for name, feature in _SEARCHED.items()}
    versions |= dict.fromkeys(SOURCES, block.VERSION)
    columns: dict[Feature, Column] = {}
    # Held apart, freed blocks would leave thousands of holes in the heap, and each query would
    # wait for the system to map those that it is given.
    texts, held = [], bytearray()
    for video, name, data in read_blocks(connection, list(spans), versions):
        if feature := _SEARCHED.get(name):
            _fill(
                columns, feature, feature.unpack(data, shot_counts[video]), spans[video], edges[-1]
            )
        else:
            place = slice(len(held), len(held) + len(data))
            texts.append((spans[video], SOURCES[SOURCES.index(name)], place))
            held += data
    timeline = columns.pop(TIMELINE).rows.ravel()
    ids, starts, ends, takes = (timeline[name].copy() for name in ("id", "start", "end", "take"))
    scenes = columns.pop(SCENE).rows.ravel() if SCENE in columns else np.zeros_like(takes)
    # Most features have no gaps, and can share a mask.
    none = np.zeros(edges[-1], bool)
    columns = {f: own if own.absent.any() else Column(own.rows, none) for f, own in columns.items()}
    placed = [
        PlacedBlock(block.unpack(memoryview(held)[place]), source, span)
        for span, source, place in texts
    ]
    video_ids = np.repeat(list(spans), list(shot_counts.values()))
    text = WordIndex(placed, starts), Lines(placed), Described(connection, list(spans))
    return Chunk(spans, video_ids, ids, starts, ends, takes, scenes, columns, *text)


def _fill(
    columns: dict[Feature, Column], feature: Feature, rows: np.ndarray, span: slice, length: int
) -> None:
    if feature not in columns:
        empty = np.zeros((length, rows.shape[1]), feature.dtype, "F" if feature.by_column else "C")
        columns[feature] = Column(empty, np.ones(length, bool))
    columns[feature].rows[span] = rows
    columns[feature].absent[span] = False
