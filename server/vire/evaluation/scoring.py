"""A whole run against its judgements."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from vire.errors import VireError
from vire.evaluation.inferred import inferred_measures
from vire.evaluation.measures import Measures, measures_of
from vire.evaluation.qrels import Judgements, match_topics
from vire.evaluation.runs import SEARCH_DEPTH, Run

_LEAST_FOR_LOGARITHM = 1e-5


@dataclass(frozen=True)
class Scores:
    all: dict[str, float | str]
    topics: dict[str, Measures]
    """Under the run's names for them."""
    sampled: bool
    not_judged: list[str]
    not_answered: list[str]


def score_run(
    run: Run, qrels: Mapping[str, Judgements], complete: bool = False, depth: int | None = None
) -> Scores:
    """With `complete`, judged topics that the run lacks count as answered with nothing."""
    names = match_topics(run.rankings, qrels)
    if not names:
        ours, theirs = some(run.rankings), some(qrels)
        raise VireError(f"None of the run's topics ({ours}) is among those judged ({theirs}).")
    missing = in_order(qrels.keys() - names.values())
    asked = {topic: (run.rankings[topic], qrels[name]) for topic, name in names.items()}
    if complete:
        asked |= {name: ([], qrels[name]) for name in missing}
    topics = {topic: _of_topic(*asked[topic], depth) for topic in in_order(asked)}
    return Scores(
        {"runid": run.name, "num_q": len(topics), **_over_topics(list(topics.values()))},
        topics,
        any(judged.strata for judged in qrels.values()),
        in_order(run.rankings.keys() - names.keys()),
        missing,
    )


def in_order(topics: Collection[str]) -> list[str]:
    return sorted(topics, key=lambda name: (len(name) if name.isdecimal() else math.inf, name))


def some(topics: Collection[str]) -> str:
    return ", ".join(in_order(topics)[:5]) + ("…" if len(topics) > 5 else "")


def _of_topic(ranking: Sequence[str], judged: Judgements, depth: int | None) -> Measures:
    measures = measures_of(ranking[:depth], judged.grades)
    if judged.strata:
        measures |= inferred_measures(ranking, judged, depth or SEARCH_DEPTH)
    return measures


def _over_topics(topics: Sequence[Measures]) -> Measures:
    """Counts are added up, and the rest averaged."""
    summary: Measures = {}
    for name in topics[0]:
        values = [measures[name] for measures in topics]
        is_count = name.startswith(("num_", "inum_"))
        summary[name] = sum(values) if is_count else math.fsum(values) / len(values)
        if name in ("map", "bpref"):
            logarithms = (math.log(max(value, _LEAST_FOR_LOGARITHM)) for value in values)
            summary[f"gm_{name}"] = math.exp(math.fsum(logarithms) / len(values))
    return summary
