"""What the report does with each special case, and how often it did."""

from collections.abc import Mapping, Sequence

from vire.studies.judging.sheets import Sheets
from vire.studies.report.models import AttemptFigures, Rule

_RULES = {
    "unjudged_answers": (
        "Unjudged answers",
        "They count as not relevant, so the figures may change when they are judged.",
    ),
    "unjudged_topics": (
        "Topics without any judgement",
        "They are left out of AP and hits. Their time counts.",
    ),
    "barren_topics": (
        "Topics without a relevant shot",
        "Every attempt at one scores 0, as in trec_eval.",
    ),
    "unfinished": (
        "Unfinished attempts",
        "They are left out, of the pool too. One that the time limit ended is finished.",
    ),
    "not_begun": (
        "Assigned attempts not made",
        "Means are over the attempts that were made. A deleted participant's are among these.",
    ),
    "empty": ("Attempts without an answer", "They score 0."),
    "unsolved": (
        "Known-item attempts not solved",
        "They are left out of the time to solve, and their AP is 0. If solved, AP is 1 over tries.",
    ),
    "late": (
        "Late answers",
        "Under an advisory limit they count, and so does the time. A strict limit refuses them.",
    ),
    "repeated": (
        "Answers that repeat a take",
        "Parts of one long take count once, at the first one's place.",
    ),
    "unplaced": (
        "Relevant shots that the library could not place",
        "They count among the relevant, and so lower AP.",
    ),
    "practice": ("Practice attempts", "They are left out of everything."),
}


def rules_applied(
    sheets: Sheets, attempts: Sequence[AttemptFigures], relevant: Mapping[str, int | None]
) -> list[Rule]:
    tried = [relevant[topic] for topic in {attempt.topic for attempt in attempts}]
    begun = sum(not attempt.practice for attempt in sheets.begun)
    assigned = sum(len(part.topics) for parts in sheets.design.seats for part in parts)
    judged = (document for ledger in sheets.ledgers.values() for document in ledger.judged)
    counts = {
        "unjudged_answers": sum(attempt.unjudged for attempt in attempts),
        "unjudged_topics": tried.count(None),
        "barren_topics": tried.count(0),
        "unfinished": begun - len(attempts),
        "not_begun": assigned - begun,
        "empty": sum(not attempt.answers for attempt in attempts),
        "unsolved": sum(attempt.solved == 0 for attempt in attempts),
        "late": sum(attempt.late for attempt in attempts),
        "repeated": sum(len(s.attempt.answers) - len(s.documents) for s in sheets.counted),
        "unplaced": sum(bool(document.relevant) for document in judged if not document.span),
        "practice": len(sheets.begun) - begun,
    }
    return [
        Rule(name=name, label=label, count=counts[name], rule=rule)
        for name, (label, rule) in _RULES.items()
    ]
