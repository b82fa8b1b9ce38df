"""Which words made a shot match, and where they stand in the stored text."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vire.analysis.transcript import SOURCES, Source
from vire.analysis.words.index import WordIndex
from vire.search.clauses import Clause
from vire.search.snapshot import Snapshot


@dataclass(frozen=True)
class Quote:
    source: Source
    segment: int
    time: float
    highlights: list[tuple[int, int]]
    nearby: bool


def find_quote(snapshot: Snapshot, clauses: Sequence[Clause], row: int) -> Quote | None:
    """The segment with the most matching words, preferring those within the shot itself."""
    part, place = snapshot.locate(row)
    index, number = part.chunk.words, snapshot.parts.index(part)
    reaching: dict[tuple[int, int], set[int]] = defaultdict(set)
    within: dict[tuple[int, int], set[int]] = defaultdict(set)
    video = part.chunk.spans[int(part.chunk.video_ids[place])]
    for clause in (clause for clause in clauses if len(clause.rows)):
        near = _reaching(index, clause.positions[number], video, place, clause.length)
        owned = (index.row[near] <= place) & (place <= index.own_last_rows(near, clause.length))
        for position, own in zip(near.tolist(), owned, strict=True):
            where = int(index.source[position]), int(index.segment[position])
            words = range(position, position + clause.length)
            reaching[where].update(words)
            within[where].update(words if own else ())
    if not reaching:
        return None
    best = max(sorted(reaching), key=lambda where: (len(within[where]), len(reaching[where])))
    source, segment = best
    highlights = [
        (int(index.offset[position]), int(index.offset[position] + index.length[position]))
        for position in sorted(reaching[best])
        if index.segment[position] == segment
    ]
    time = float(index.time[min(within[best] or reaching[best])])
    return Quote(SOURCES[source], segment, time, highlights, nearby=not within[best])


def _reaching(
    index: WordIndex, positions: np.ndarray, video: slice, row: int, length: int
) -> np.ndarray:
    """Those that count for the row. Only its own video's are looked at."""
    first, stop = (
        bisect_left(positions, edge, key=index.row.item) for edge in (video.start, video.stop)
    )
    own = positions[first:stop]
    lasts = np.maximum(index.last_row[own], index.own_last_rows(own, length))
    return own[(index.first_row[own] <= row) & (row <= lasts)]
