"""The paper's conceptual similarity: distance from a list of wanted and unwanted concepts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from vire.analysis.confidence import PRESENT
from vire.analysis.kernel import kernel
from vire.analysis.ranks import ABSTAIN
from vire.search.experts.expert import Expert, Vote
from vire.search.query import Fusion, Question
from vire.search.samples import Sample
from vire.search.scope import OWNER, Scope
from vire.search.snapshot import Snapshot
from vire.search.vocabulary import Vocabulary

_DECISIVE = 3
_STEPS = 1 << 20
# Many shots have any concept, so beside other evidence it reorders, and adds little of its own.
_WEIGHT = 0.005
# In larger ones, good matches go on to deeper ranks, and must stay ahead of the concept alone.
_SMALL_LIBRARY = 5000
_LIFT = 15.0
_BROWSING_WEIGHT = 0.3
# Its points fall so slowly there that finer steps would only cost time.
_BROWSING_STEPS = 1 << 16


class Concepts(Expert):
    name = "concepts"
    level = "conceptual"

    def __init__(self, by_the_paper: bool = False, scope: Scope = OWNER) -> None:
        self._by_the_paper = by_the_paper
        self._scope = scope

    def answer(self, snapshot: Snapshot, question: Question) -> list[Vote]:
        if not question.concepts:
            return []
        weight = _WEIGHT * min(1, _SMALL_LIBRARY / max(snapshot.shot_count, 1))
        vote = self._vote(snapshot, question.concepts, weight)
        nearness = np.maximum(vote.scores, 0).astype(np.float32) / _STEPS
        return [replace(vote, lift=_LIFT * nearness**2)]

    def for_browsing(self, fusion: Fusion, scope: Scope) -> Expert:
        return Concepts(fusion == "borda", scope)

    def resemble(self, snapshot: Snapshot, samples: Sequence[Sample]) -> dict[Sample, Vote]:
        rows = {sample: sample.row for sample in samples if sample.row is not None}
        chosen = {sample: self._decisive(snapshot.concepts, row) for sample, row in rows.items()}
        steps = _STEPS if self._by_the_paper else _BROWSING_STEPS
        return {
            s: self._vote(snapshot, wanted, _BROWSING_WEIGHT, steps)
            for s, wanted in chosen.items()
            if wanted
        }

    def _decisive(self, vocabulary: Vocabulary, row: int) -> dict[str, int]:
        usual = (
            dict.fromkeys(vocabulary.papers, PRESENT) if self._by_the_paper else vocabulary.usual
        )
        names = filter(self._scope.has_concept, usual)
        own = {name: float(vocabulary.reader(name)(range(row, row + 1))[0]) for name in names}
        return most_decisive(own, {name: usual[name] for name in own if not math.isnan(own[name])})

    def _vote(
        self, snapshot: Snapshot, wanted: Mapping[str, int], weight: float, steps: int = _STEPS
    ) -> Vote:
        # Whole columns would be held until a view's every column is done.
        readers = {name: snapshot.concepts.reader(name) for name in wanted}

        def of_row(row: int) -> dict[str, float]:
            return {name: read(range(row, row + 1))[0] for name, read in readers.items()}

        def good(row: int) -> bool:
            return all((own >= PRESENT) == wanted[name] for name, own in of_row(row).items())

        def explain(row: int) -> str:
            return ", ".join(f"{n} {np.fmax(own, 0):.0%}" for n, own in of_row(row).items())

        return Vote(
            self.name,
            _closeness(snapshot, wanted, steps),
            weight,
            breadth=0.25,
            part="concepts",
            good=good,
            explain=explain,
            concepts=wanted,
        )


def _closeness(snapshot: Snapshot, wanted: Mapping[str, int], steps: int) -> np.ndarray:
    """What cannot be detected counts as absent, as music is from a silent film."""
    size = snapshot.size
    scores, known = np.zeros(size, np.int32), np.full(size, not any(wanted.values()))
    for name, want in wanted.items():
        column = snapshot.concepts.confidences(name)
        _add_closeness(scores, known, column, bool(want), steps // len(wanted))
    scores[np.flatnonzero(~known)] = ABSTAIN
    return scores


@kernel
def _add_closeness(
    scores: np.ndarray, known: np.ndarray, confidences: np.ndarray, wanted: bool, steps: int
) -> None:
    for i in range(scores.size):
        detected = not np.isnan(confidences[i])
        own = np.int32(np.rint((confidences[i] if detected else np.float32(0)) * np.float32(steps)))
        scores[i] += own if wanted else np.int32(steps - own)
        known[i] |= wanted & detected


def most_decisive(confidences: Mapping[str, float], usual: Mapping[str, float]) -> dict[str, int]:
    """The concepts of `usual` that lie furthest from it towards their own end, and which end.

    The paper measures from the middle. From the library's mean, "no weather report" stops
    being the most telling thing about every shot. Of equals, presence says more.
    """

    def telling(name: str) -> tuple[float, bool]:
        present, beyond = confidences[name] >= PRESENT, confidences[name] - usual[name]
        return round(beyond if present else -beyond, 6), present

    chosen = sorted(usual, key=telling, reverse=True)[:_DECISIVE]
    return {name: int(confidences[name] >= PRESENT) for name in chosen}


EXPERTS = [Concepts()]
