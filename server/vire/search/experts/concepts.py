"""The paper's conceptual similarity: distance from a list of required and unwanted concepts."""

from collections.abc import Mapping, Sequence

import numpy as np

from vire.analysis.distances import l1_closeness
from vire.search.chunk import Chunk
from vire.search.experts.expert import Expert, Vote
from vire.search.features import CONCEPT_NAMES, CONCEPTS
from vire.search.query import Fusion, Query
from vire.search.snapshot import Snapshot

_DECISIVE = 3
_MIDDLE = 127.5


class Concepts(Expert):
    name = "concepts"
    level = "conceptual"

    def __init__(self, by_the_paper: bool = False) -> None:
        self._by_the_paper = by_the_paper

    def answer(self, snapshot: Snapshot, query: Query) -> list[Vote]:
        return [self._vote(snapshot, query.concepts, weight=2.0)] if query.concepts else []

    def for_browsing(self, fusion: Fusion) -> Expert:
        return Concepts(by_the_paper=fusion == "borda")

    def resemble(self, snapshot: Snapshot, rows: Sequence[int]) -> dict[int, Vote]:
        examples = snapshot.values(CONCEPTS, rows)
        usual = _MIDDLE if self._by_the_paper or not examples else snapshot.mean(CONCEPTS)
        return {
            row: self._vote(snapshot, most_decisive(confidences, usual), weight=0.3)
            for row, confidences in examples.items()
        }

    def _vote(self, snapshot: Snapshot, wanted: Mapping[str, int], weight: float) -> Vote:
        columns = [CONCEPT_NAMES.index(name) for name in wanted]
        target = 255 * np.array([list(wanted.values())], np.uint8)

        def closeness(_: Chunk, stored: np.ndarray) -> np.ndarray:
            return l1_closeness(stored.take(columns, axis=1), target)

        scores = snapshot.scan(CONCEPTS, 1, closeness)[0]
        return Vote(self.name, scores, weight, breadth=0.25, concepts=wanted)


def most_decisive(confidences: np.ndarray, usual: np.ndarray | float) -> dict[str, int]:
    """The concepts that lie furthest from `usual` towards their own end, and which end that is.

    The paper measures from the middle. From the library's mean, "no weather report" stops
    being the most telling thing about every shot. Of equals, presence says more.
    """
    present = confidences > _MIDDLE
    beyond_usual = np.where(present, 1, -1) * (confidences - usual)
    chosen = np.lexsort((~present, -beyond_usual))[:_DECISIVE]
    return {CONCEPT_NAMES[n]: int(present[n]) for n in chosen}
