"""The questionnaire, summarised and in full."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean, median

from vire.studies.questionnaire import Question, Reply
from vire.studies.report.models import GivenReply, Tally
from vire.studies.results import Response


def tallies_of(responses: Sequence[Response], variants: Sequence[str]) -> list[Tally]:
    groups, order = defaultdict(list), [None, *variants]
    for response in _given(responses):
        groups[response.number, order.index(response.variant)].append(response)
    return [tally for key in sorted(groups) for tally in _tally(groups[key])]


def replies_of(responses: Sequence[Response]) -> list[GivenReply]:
    return [
        GivenReply(
            participant=each.participant,
            number=each.number + 1,
            question=each.question.text,
            variant=each.variant,
            reply=each.reply,
        )
        for each in _given(responses)
    ]


def _given(responses: Sequence[Response]) -> list[Response]:
    return [each for each in responses if str(each.reply).strip()]


def _tally(responses: Sequence[Response]) -> Iterator[Tally]:
    """They are to one question, about one variant."""
    first, counts = responses[0], Counter(each.reply for each in responses)
    points = [int(each.reply) for each in responses if first.question.kind == "scale"]
    for reply, label in _options(first.question).items():
        yield Tally(
            number=first.number + 1,
            question=first.question.text,
            variant=first.variant,
            reply=label,
            count=len(responses) if reply is None else counts[reply],
            answered=len(responses),
            mean=fmean(points) if points else None,
            median=median(points) if points else None,
        )


def _options(question: Question) -> dict[Reply | None, str | None]:
    if question.kind == "text":
        return {None: None}
    if question.kind == "choice":
        return {choice: choice for choice in question.choices}
    ends = {1: f" ({question.low})", question.points: f" ({question.high})"}
    return {n: f"{n}{ends.get(n, '')}" for n in range(1, question.points + 1)}
