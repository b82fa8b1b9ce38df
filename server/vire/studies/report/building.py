"""From the judged answers to the report."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from vire.evaluation.metrics import average_precision, hits_at
from vire.studies.judging.files import runs_of
from vire.studies.judging.sheets import Sheet, Sheets, unjudged_in
from vire.studies.report.measures import (
    KNOWN_ITEM,
    RANKING,
    TEST,
    TIME,
    compare,
    means,
    variant_means,
)
from vire.studies.report.models import (
    AttemptFigures,
    ParticipantFigures,
    RunFigures,
    StudyReport,
    TopicFigures,
)
from vire.studies.report.questions import replies_of, tallies_of
from vire.studies.report.rules import rules_applied
from vire.studies.results import responses_of

Relevant = dict[str, int | None]
"""By topic, how many shots are; None where nothing is judged."""


def report_of(connection: Connection, study_id: int) -> StudyReport:
    sheets, responses = Sheets(connection, study_id), responses_of(connection, study_id)
    variants = [name for name, _ in sheets.design.variants]
    relevant: Relevant = {
        topic: sum(bool(each.relevant) for each in judged) if (judged := ledger.judged) else None
        for topic, ledger in sheets.ledgers.items()
    }
    attempts = [_score(sheets, sheet, relevant[sheet.attempt.topic]) for sheet in sheets.counted]
    topics = _by_topic(sheets, attempts, variants, relevant)
    kinds = {topic.target is not None for topic in sheets.topics.values()}
    measures = [*RANKING * (False in kinds), *KNOWN_ITEM * (True in kinds), TIME]
    return StudyReport(
        study=sheets.design.name,
        measures=measures,
        test=TEST,
        variants=variant_means(topics, variants, measures),
        comparisons=compare(topics, variants, measures),
        topics=topics,
        participants=_by_participant(attempts, variants),
        attempts=attempts,
        runs=_by_run(sheets, attempts),
        questions=tallies_of(responses, variants),
        replies=replies_of(responses),
        rules=rules_applied(sheets, attempts, relevant),
    )


def _score(sheets: Sheets, sheet: Sheet, relevant: int | None) -> AttemptFigures:
    attempt, flags = sheet.attempt, [bool(document.relevant) for document in sheet.documents]
    known_item = sheets.topics[attempt.topic].target is not None
    return AttemptFigures(
        participant=attempt.participant,
        variant=attempt.variant,
        topic=attempt.topic,
        order=attempt.order,
        answers=len(flags),
        unjudged=unjudged_in(sheet.documents),
        late=sum(answer.seconds > sheets.design.limit for answer in attempt.answers),
        ap=None if relevant is None else average_precision(flags, relevant),
        hits_10=None if relevant is None else hits_at(flags, 10),
        hits_30=None if relevant is None else hits_at(flags, 30),
        seconds=attempt.seconds,
        solved=float(attempt.solved_after is not None) if known_item else None,
        seconds_to_solve=attempt.solved_after,
    )


def _grouped(
    attempts: Sequence[AttemptFigures], name_of: Callable[[AttemptFigures], str]
) -> dict[tuple[str, str], list[AttemptFigures]]:
    groups = defaultdict(list)
    for attempt in attempts:
        groups[name_of(attempt), attempt.variant].append(attempt)
    return groups


def _by_topic(
    sheets: Sheets, attempts: Sequence[AttemptFigures], variants: Sequence[str], relevant: Relevant
) -> list[TopicFigures]:
    groups = _grouped(attempts, lambda attempt: attempt.topic)
    return [
        TopicFigures(
            topic=topic.id,
            text=topic.text,
            variant=variant,
            attempts=len(own),
            relevant=relevant[topic.id],
            unjudged=sum(attempt.unjudged for attempt in own),
            **means(own),
        )
        for topic in sheets.topics.values()
        for variant in variants
        if (own := groups.get((topic.id, variant)))
    ]


def _by_participant(
    attempts: Sequence[AttemptFigures], variants: Sequence[str]
) -> list[ParticipantFigures]:
    groups = _grouped(attempts, lambda attempt: attempt.participant)
    return [
        ParticipantFigures(participant=who, variant=variant, attempts=len(own), **means(own))
        for who in dict.fromkeys(attempt.participant for attempt in attempts)
        for variant in variants
        if (own := groups.get((who, variant)))
    ]


def _by_run(sheets: Sheets, attempts: Sequence[AttemptFigures]) -> list[RunFigures]:
    scored = dict(zip(sheets.counted, attempts, strict=True))
    return [
        RunFigures(
            run=run.name,
            variant=run.variant,
            participant=run.participant,
            attempts=len(run.sheets),
            **means([scored[sheet] for sheet in run.sheets]),
        )
        for run in runs_of(sheets)
    ]
