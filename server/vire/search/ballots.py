"""Putting a question to the experts, who work side by side."""

import math
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace

from sqlalchemy import Connection

from vire.errors import VireError
from vire.search.experts.expert import Expert, Vote
from vire.search.experts.registry import EXPERTS, experts_of, sub_queries
from vire.search.fusion.fusing import Ballot
from vire.search.query import Example, Question
from vire.search.samples import Sample, samples_of
from vire.search.scope import Scope
from vire.search.snapshot import Snapshot
from vire.search.threads import quick_work

# Beside a description, an example mostly reorders what fits it, and so a useless one does no harm.
_EXAMPLE_WEIGHT = 0.02
_EXAMPLE_LIFT = 5.0
# The weights of meaning, colour and edges together.
_USUAL_FEATURES = 1.4
# Each comparison holds about 5 bytes a shot until the query is answered.
_MOST_COMPARED_SHOTS = 200_000_000
_COMPARISONS_IN_ANY_LIBRARY = 200


def hold_ballot(
    snapshot: Snapshot, connection: Connection, question: Question, scope: Scope, steps: int = 1
) -> Ballot:
    """The examples together are one level, and each other vote is one.

    `steps` is the number of ballots that share the memory of one query.
    """
    names = [expert.name for expert in EXPERTS]
    if unknown := [name for name in question.weights if name not in names]:
        raise VireError(f"weights: there is no expert {unknown[0]!r}; try {', '.join(names)}")
    experts = [expert for expert in experts_of(scope) if question.weights.get(expert.name) != 0]
    asked = _samples(snapshot, connection, question)
    _check_size(snapshot, asked, steps)
    for expert in experts:
        expert.prepare(snapshot, question)
    # Words are looked up in place of one of the scan's threads: memory holds back a full team.
    readers = [expert for expert in experts if expert.level == "lexical"]
    others = [expert for expert in experts if expert not in readers]
    work = [sub_queries.submit(_answers, [expert], snapshot, question) for expert in others[1:]]
    comparing = _start_comparing(snapshot, asked, experts)
    work.append(quick_work.submit(_answers, readers, snapshot, question))
    # The first is at work before another thread would have woken.
    answers = dict(_answers(others[:1], snapshot, question))
    answers.update(pair for each in work for pair in each.result())
    opinions = [each.result() for each in comparing]
    examples = [_as_example([own[each] for own in opinions if each in own]) for each in asked]
    levels = [examples, *([[vote]] for expert in experts for vote in answers[expert])]
    return _weighed(levels, question.weights) if question.weights else levels


def _answers(
    experts: Sequence[Expert], snapshot: Snapshot, question: Question
) -> list[tuple[Expert, list[Vote]]]:
    return [(expert, expert.answer(snapshot, question)) for expert in experts]


def _weighed(levels: Ballot, factors: Mapping[str, float]) -> Ballot:
    """Lifts multiply points, so more weight on the points that lead must mean less on lifts."""
    votes = [vote for level in levels for own in level for vote in own]
    leading = (
        factors.get(max(votes, key=lambda vote: (vote.graded, vote.weight)).expert, 1)
        if votes
        else 1
    )

    def weighed(vote: Vote) -> Vote:
        factor = factors.get(vote.expert, 1)
        return replace(vote, weight=vote.weight * factor, lift=vote.lift * (factor / leading))

    return [[list(map(weighed, own)) for own in level] for level in levels]


def _as_example(votes: Sequence[Vote]) -> list[Vote]:
    """Fewer or weaker features count for less, but not by as much as their weights would say."""
    total = math.sqrt(sum(vote.weight for vote in votes) * _USUAL_FEATURES)
    shares = [(vote, vote.weight / total) for vote in votes]
    return [replace(v, weight=_EXAMPLE_WEIGHT * s, lift=_EXAMPLE_LIFT * s) for v, s in shares]


def _samples(
    snapshot: Snapshot, connection: Connection, question: Question
) -> dict[Sample, Example]:
    asked = {
        sample: example
        for example in question.examples
        for sample in samples_of(snapshot, connection, example)
    }
    for sample, example in asked.items():
        if not any(feature.name in example.features for feature in sample.values):
            name = f"Shot {example.shot}" if example.shot else "The upload"
            raise VireError(f"{name} has no {' or '.join(example.features)} to compare.")
    return asked


def _check_size(snapshot: Snapshot, asked: Mapping[Sample, Example], steps: int) -> None:
    most = max(_COMPARISONS_IN_ANY_LIBRARY, _MOST_COMPARED_SHOTS // max(snapshot.size, 1)) // steps
    if (count := sum(len(set(example.features)) for example in asked.values())) > most:
        raise VireError(
            f"The examples need {count:,} comparisons, one for each feature of each of their "
            f"shots. In a library of this size, {'each step' if steps > 1 else 'a search'} may "
            f"have {most:,}; give fewer examples or features."
        )


def _start_comparing(
    snapshot: Snapshot, asked: Mapping[Sample, Example], experts: Sequence[Expert]
) -> list[Future[dict[Sample, Vote]]]:
    """Each expert votes on the samples whose examples ask for its feature."""
    return [
        sub_queries.submit(expert.resemble, snapshot, own)
        for expert in experts
        if (own := [sample for sample, e in asked.items() if expert.name in e.features])
    ]
