"""The interface of experts, which is all that fusion knows of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from vire.search.query import Fusion, Query
from vire.search.quotes import Quote
from vire.search.snapshot import Snapshot

Level = Literal["visual", "conceptual", "lexical"]


@dataclass(frozen=True)
class Vote:
    expert: str
    scores: np.ndarray
    """int32 per row: higher is better, ABSTAIN for no opinion. Keep them within a few million."""
    weight: float
    """This and the next two shape weighted fusion; the paper's formula ignores them."""
    strength: np.ndarray | None = None
    """From 0 to 1 per row, where a high rank does not always mean a good match."""
    breadth: float = 0.0
    """The share of a library that typically suits the question."""
    vetoed: np.ndarray | None = None
    """Rows to leave out of the results, whatever others say."""
    quote: Callable[[int], Quote | None] | None = None
    concepts: Mapping[str, int] = field(default_factory=dict)
    """Those that it chose to ask for."""


class Expert(ABC):
    name: str
    level: Level

    def answer(self, snapshot: Snapshot, query: Query) -> list[Vote]:
        """A vote for each of the query's fields that is this expert's business."""
        return []

    def for_browsing(self, fusion: Fusion) -> "Expert | None":
        """Who fills the browser's columns in its place. With `borda` they are the paper's."""
        return self

    @abstractmethod
    def resemble(self, snapshot: Snapshot, rows: Sequence[int]) -> dict[int, Vote]:
        """A vote on likeness to each example, except those that lack what it compares."""
