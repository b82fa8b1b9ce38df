"""Runs of the feature task: for each concept, the shots most likely to show it."""

import time
from collections.abc import Iterator, Mapping, Sequence

from vire.concepts.built_in import PAPERS
from vire.concepts.taught.names import query_name
from vire.errors import VireError
from vire.evaluation.ranking import TakeRanker
from vire.evaluation.submissions import Answer
from vire.search.query import Question

# The features of TRECVID 2003, which the paper numbers from 1. The last has to be taught.
_FEATURES = (*PAPERS[:14], "zoom-in", PAPERS[14], "madeleine-albright")
_FIRST_OF_NIST = 11


def numbered_concepts(asked: Sequence[str], as_nist: bool) -> dict[str, str]:
    """Concepts by their ids in the run. Each is asked for as NAME, NAME=ID or a number."""
    numbers = {name: str(n) for n, name in enumerate(_FEATURES, _FIRST_OF_NIST if as_nist else 1)}
    features, concepts = {n: name for name, n in numbers.items()}, dict[str, str]()
    for each in asked or _FEATURES[:-1]:
        written, _, given = each.partition("=")
        name = features.get(written) or query_name(written)
        topic = "_".join(given.split()) or numbers.get(name, name)
        if concepts.setdefault(topic, name) != name:
            raise VireError(f"Both {concepts[topic]} and {name} would be number {topic}.")
    return concepts


def concept_answers(
    ranker: TakeRanker, concepts: Mapping[str, str], depth: int
) -> Iterator[Answer]:
    for topic, name in concepts.items():
        began = time.perf_counter()
        shots = ranker.rank(Question(concepts={name: 1}), "borda", depth, fill=False)
        yield Answer(topic, shots, time.perf_counter() - began)
