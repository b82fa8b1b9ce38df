"""The whole library at one generation. Snapshots share chunks, and mask what has gone."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sqlalchemy import Connection

from vire.analysis.ranks import ABSTAIN
from vire.errors import NotFound
from vire.search.chunk import Chunk, Stretch, load_chunks
from vire.search.features import Feature
from vire.search.threads import quick_work, wide_scans
from vire.search.vocabulary import Vocabulary
from vire.settings import DEFAULT_MODEL
from vire.store.generations import changes_since, current_generation
from vire.store.remembered import picture_model

# A query pays for each chunk in Python, so they are large; but a change merges only small ones.
CHUNK_ROWS = 1 << 19
_MERGED_ROWS = 1 << 15
# Fewer are scanned before another thread has woken.
_ROWS_WORTH_SHARING = 4096
_TYPICAL_SHOTS = 4096


@dataclass(frozen=True, eq=False)
class Part:
    """A chunk's place in one snapshot."""

    chunk: Chunk
    first_row: int
    gone: frozenset[int]
    """Videos that have been removed, or reloaded into a later chunk."""

    @cached_property
    def rows(self) -> slice:
        return slice(self.first_row, self.first_row + len(self.chunk))

    def dead_rows(self) -> int:
        return sum(self.chunk.spans[v].stop - self.chunk.spans[v].start for v in self.gone)

    def living(self) -> dict[int, int]:
        """Each remaining video's shot count."""
        spans = self.chunk.spans.items()
        return {video: span.stop - span.start for video, span in spans if video not in self.gone}


class Snapshot:
    """A row is a shot's place in this snapshot. A video's rows are adjacent and in time order."""

    concepts: Vocabulary
    """Set by `advanced`, as it needs the snapshot itself."""

    def __init__(
        self,
        library: str,
        generation: int = -1,
        parts: Sequence[Part] = (),
        model: str = DEFAULT_MODEL,
    ) -> None:
        self.library = library
        self.model = model
        """The picture model that made its embeddings, and so must make a query's."""
        self.generation = generation
        self.parts = parts
        self.size = parts[-1].rows.stop if parts else 0
        self._firsts = [part.first_row for part in parts]
        self._typical: dict[Feature, np.ndarray] = {}
        self._restricted: dict[frozenset[int], Snapshot] = {}

    @cached_property
    def alive(self) -> np.ndarray:
        alive = np.ones(self.size, bool)
        for part in self.parts:
            for video in part.gone:
                alive[part.rows][part.chunk.spans[video]] = False
        return alive

    @cached_property
    def shot_count(self) -> int:
        return int(np.count_nonzero(self.alive))

    @cached_property
    def shot_ids(self) -> np.ndarray:
        return self._joined(lambda chunk: chunk.shot_ids)

    @cached_property
    def video_ids(self) -> np.ndarray:
        return self._joined(lambda chunk: chunk.video_ids)

    @cached_property
    def video_lengths(self) -> np.ndarray:
        """In rows, for each video in the order of its rows; those that have gone too."""
        return self._joined(lambda chunk: chunk.shot_counts)

    @cached_property
    def video_firsts(self) -> np.ndarray:
        return np.cumsum(self.video_lengths) - self.video_lengths

    def in_videos(self, video_ids: Sequence[int] | np.ndarray) -> np.ndarray:
        """True for their rows."""
        own = self._joined(lambda chunk: np.fromiter(chunk.spans, np.int64))
        return np.repeat(np.isin(own, video_ids), self.video_lengths)

    @cached_property
    def take_ids(self) -> np.ndarray:
        """Differs between any two takes of the library."""
        return self._runs(lambda chunk: chunk.takes)

    @cached_property
    def take_lengths(self) -> np.ndarray:
        """For each row, the seconds that all parts of its take last."""
        edges = np.diff(self.take_ids, prepend=-1, append=-1)
        firsts, stops = np.flatnonzero(edges[:-1]), np.flatnonzero(edges[1:]) + 1
        starts, ends = self._joined(lambda c: c.starts), self._joined(lambda c: c.ends)
        return np.repeat(ends[stops - 1] - starts[firsts], stops - firsts)

    @cached_property
    def scene_ids(self) -> np.ndarray:
        """Differs between any two scenes of the library."""
        return self._runs(lambda chunk: chunk.scenes)

    @cached_property
    def wordiness(self) -> np.ndarray:
        """Each shot's count of words, over the mean among shots that have any."""
        counts = self._joined(lambda chunk: chunk.words.word_counts)
        counts *= self.alive
        factor = np.count_nonzero(counts) / max(counts.sum(), 1)
        return np.multiply(counts, factor, dtype=np.float32)

    def prepare(self) -> None:
        """Work out now, for each new chunk, what would hold up its first query."""
        for part in self.parts:
            part.chunk.prepare()

    def locate(self, row: int) -> tuple[Part, int]:
        """A row's part, and its place in that part's chunk."""
        part = self.parts[bisect_right(self._firsts, row) - 1]
        return part, row - part.first_row

    def rows_by_id(self, shot_ids: Sequence[int]) -> dict[int, int]:
        """For those that exist, in the order given."""
        rows = np.flatnonzero(np.isin(self.shot_ids, shot_ids) & self.alive)
        found = dict(zip(self.shot_ids[rows].tolist(), rows.tolist(), strict=True))
        return {shot_id: found[shot_id] for shot_id in shot_ids if shot_id in found}

    def rows_for(self, shot_ids: Sequence[int]) -> list[int]:
        found = self.rows_by_id(shot_ids) if shot_ids else {}
        if unknown := [shot_id for shot_id in shot_ids if shot_id not in found]:
            raise NotFound(f"There is no shot {unknown[0]}.")
        return [found[shot_id] for shot_id in shot_ids]

    def row_of(self, shot_id: int) -> int:
        return self.rows_for([shot_id])[0]

    def rows_of(self, video_id: int) -> range:
        for part in self.parts:
            if video_id in part.chunk.spans and video_id not in part.gone:
                return range(self.size)[part.rows][part.chunk.spans[video_id]]
        raise NotFound(f"There is no video {video_id}.")

    def times_of(self, rows: range) -> tuple[np.ndarray, np.ndarray]:
        """The starts and ends of some rows of one video."""
        part, first = self.locate(rows.start)
        own = slice(first, first + len(rows))
        return part.chunk.starts[own], part.chunk.ends[own]

    def take_of(self, row: int) -> np.ndarray:
        """The rows of all parts of the row's take."""
        part, place = self.locate(row)
        span = part.chunk.span_of(place)
        same = np.flatnonzero(part.chunk.takes[span] == part.chunk.takes[place])
        return part.first_row + span.start + same

    def has(self, feature: Feature) -> bool:
        return any(feature in part.chunk.columns for part in self.parts)

    def value(self, feature: Feature, row: int) -> np.ndarray | None:
        part, place = self.locate(row)
        column = part.chunk.columns.get(feature)
        return column.rows[place] if column and not column.absent[place] else None

    def typical(self, feature: Feature) -> np.ndarray:
        """The values of a few thousand shots, enough to tell what is usual in the library."""
        if feature not in self._typical:
            values, present = self.gather(feature, self._typical_rows)
            self._typical[feature] = values[present]
        return self._typical[feature]

    @cached_property
    def _typical_rows(self) -> np.ndarray:
        """Chosen by id, so that they do not depend on how the snapshot came to be."""
        ids, every = self.shot_ids, max(1, self.shot_count // _TYPICAL_SHOTS) | 1
        # NumPy divides several times as fast as it takes remainders.
        rows = np.flatnonzero(self.alive & (ids // every * every == ids))
        return rows[np.argsort(ids[rows])]

    def gather(self, feature: Feature, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows' values, and which of them have the feature; the others are zero."""
        columns = [(p, p.chunk.columns[feature]) for p in self.parts if feature in p.chunk.columns]
        width = columns[0][1].rows.shape[1] if columns else 1
        values, present = np.zeros((len(rows), width), feature.dtype), np.zeros(len(rows), bool)
        for part, column in columns:
            own = np.flatnonzero((part.first_row <= rows) & (rows < part.rows.stop))
            places = rows[own] - part.first_row
            values[own], present[own] = column.rows[places], ~column.absent[places]
        return values, present

    def scan(
        self, feature: Feature, count: int, score: Callable[[Stretch, np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """`count` scores for every shot, in parallel; shots without the feature abstain.

        `score` gets a stretch and its rows of the feature, and returns (count, rows) values.
        """
        scores = np.empty((count, self.size), np.int32)

        def fill(place: tuple[Part, Stretch]) -> None:
            part, stretch = place
            out = scores[:, part.rows][:, stretch.rows]
            if column := stretch.columns.get(feature):
                out[:] = score(stretch, column.rows)
                out[:, column.gaps] = ABSTAIN
            else:
                out[:] = ABSTAIN

        work = [(part, stretch) for part in self.parts for stretch in part.chunk.stretches]
        if self.size > _ROWS_WORTH_SHARING:
            (wide_scans if count > 1 else quick_work).share_out(fill, work)
        else:
            list(map(fill, work))
        return scores

    def restricted(
        self, videos: frozenset[int], connection: Connection, vocabulary: "LoadVocabulary"
    ) -> "Snapshot":
        if videos not in self._restricted:
            parts = [replace(p, gone=p.gone | (p.chunk.spans.keys() - videos)) for p in self.parts]
            narrower = Snapshot(self.library, self.generation, parts, self.model)
            narrower.concepts = vocabulary(narrower, connection)
            self._restricted[videos] = narrower
        return self._restricted[videos]

    def _runs(self, values: Callable[[Chunk], np.ndarray]) -> np.ndarray:
        """Numbers the runs of equal values within videos."""
        begins = np.diff(self._joined(values), prepend=-1) != 0
        begins[self.video_firsts] = True
        return np.cumsum(begins, dtype=np.int32)

    def _joined(self, values: Callable[[Chunk], np.ndarray]) -> np.ndarray:
        return np.concatenate(
            [values(part.chunk) for part in self.parts] or [np.empty(0, np.int64)]
        )


LoadVocabulary = Callable[[Snapshot, Connection], Vocabulary]


def advanced(snapshot: Snapshot, connection: Connection, vocabulary: LoadVocabulary) -> Snapshot:
    """The snapshot of what the connection's transaction sees."""
    generation = current_generation(connection)
    if generation == snapshot.generation:
        return snapshot
    if (model := picture_model(connection)) != snapshot.model:
        snapshot = Snapshot(snapshot.library)
    to_load, removed = changes_since(connection, snapshot.generation)
    gone = {*to_load, *removed}
    kept: list[tuple[Chunk, frozenset[int]]] = []
    # Chunks that are small beside the newcomers, or mostly dead, are loaded again with them.
    # So there are few chunks, and each row is reloaded only a few times.
    pending_rows = sum(to_load.values())
    for old in sorted(snapshot.parts, key=lambda part: len(part.chunk)):
        part = replace(old, gone=old.gone | {v for v in gone if v in old.chunk.spans})
        rows = len(part.chunk) - part.dead_rows()
        if 2 * rows <= len(part.chunk) or rows <= min(2 * pending_rows, _MERGED_ROWS):
            to_load |= part.living()
            pending_rows += rows
        else:
            kept.append((part.chunk, part.gone))
    kept += [(chunk, frozenset()) for chunk in load_chunks(connection, [*_batches(to_load)], model)]
    firsts = np.cumsum([0, *(len(chunk) for chunk, _ in kept)]).tolist()
    parts = [Part(chunk, firsts[n], dead) for n, (chunk, dead) in enumerate(kept)]
    new = Snapshot(snapshot.library, generation, parts, model)
    new.concepts = vocabulary(new, connection)
    return new


def _batches(shot_counts: Mapping[int, int]) -> Iterator[dict[int, int]]:
    batch, rows = {}, 0
    for video in sorted(shot_counts):
        batch[video] = shot_counts[video]
        rows += shot_counts[video]
        if rows >= CHUNK_ROWS:
            yield batch
            batch, rows = {}, 0
    if batch:
        yield batch
