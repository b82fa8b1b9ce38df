"""The paper's conceptual similarity: distance from a list of required and unwanted concepts."""

from collections.abc import Mapping, Sequence

import numpy as np

from vire.analysis.distances import l1_closeness
from vire.search.chunk import Chunk
from vire.search.experts.expert import Expert, Vote
from vire.search.features import CONCEPT_NAMES, CONCEPTS
from vire.search.query import Query
from vire.search.snapshot import Snapshot

_DECISIVE = 3


class Concepts(Expert):
    name = "concepts"
    level = "conceptual"

    def answer(self, snapshot: Snapshot, query: Query) -> list[Vote]:
        wanted = {CONCEPT_NAMES.index(name): value for name, value in query.concepts.items()}
        return [self._vote(snapshot, wanted, weight=2.0)] if wanted else []

    def resemble(self, snapshot: Snapshot, rows: Sequence[int]) -> dict[int, Vote]:
        return {
            row: self._vote(snapshot, most_decisive(confidences), weight=0.3)
            for row, confidences in snapshot.values(CONCEPTS, rows).items()
        }

    def _vote(self, snapshot: Snapshot, wanted: Mapping[int, int], weight: float) -> Vote:
        target = 255 * np.array([list(wanted.values())], np.uint8)

        def closeness(_: Chunk, stored: np.ndarray) -> np.ndarray:
            return l1_closeness(stored.take(list(wanted), axis=1), target)

        return Vote(self.name, snapshot.scan(CONCEPTS, 1, closeness)[0], weight, breadth=0.25)


def most_decisive(confidences: np.ndarray) -> dict[int, int]:
    """The columns nearest to 0 or 1, and which of the two. Of equals, presence says more."""
    present = confidences > 127
    doubt = np.minimum(confidences, 255 - confidences)
    return {int(n): int(present[n]) for n in np.lexsort((~present, doubt))[:_DECISIVE]}
