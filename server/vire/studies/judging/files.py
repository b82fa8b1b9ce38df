"""A study's judgements and answers as trec_eval reads them."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZipFile

from vire.errors import NotFound, VireError
from vire.evaluation.shot_names import as_label
from vire.studies.judging.sheets import Sheet, Sheets

# A topic that is absent from a run would be skipped, where it must score zero.
_NO_ANSWER = "no-answer"
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Run:
    name: str
    """Safe as a run's tag and as a file's name."""
    variant: str | None
    participant: str | None
    sheets: list[Sheet]


def runs_of(sheets: Sheets) -> list[Run]:
    """A run has one list for a topic, so a variant's nth attempts at each make its nth run."""
    by_variant, by_seat = defaultdict(list), defaultdict(list)
    numbers = {name: n for n, (name, _) in enumerate(sheets.design.variants, 1)}
    for sheet in sheets.counted:
        attempt = sheet.attempt
        by_variant[numbers[attempt.variant], attempt.variant, attempt.run].append(sheet)
        by_seat[attempt.seat, attempt.participant].append(sheet)
    variants = _safe_names({number: name for name, number in numbers.items()})
    people = _safe_names(dict(list(by_seat)))
    return [
        Run(f"variant-{variants[number]}-{run}", variant, None, own)
        for (number, variant, run), own in sorted(by_variant.items())
    ] + [Run(f"participant-{people[seat]}", None, who, own) for (seat, who), own in by_seat.items()]


def run_named(sheets: Sheets, name: str) -> Run:
    for run in runs_of(sheets):
        if run.name == name:
            return run
    raise NotFound(f"The study has no run {name[:100]!r}; its report lists them.")


def write_run(run: Run) -> str:
    return "".join(line for sheet in run.sheets for line in _run_lines(sheet, run.name))


def write_qrels(sheets: Sheets) -> str:
    return "".join(
        f"{as_label(topic)} 0 {document.name} {document.grade}\n"
        for topic, ledger in sheets.ledgers.items()
        for document in sorted(ledger.judged, key=lambda document: document.name)
    )


def write_archive(sheets: Sheets) -> bytes:
    """Every run, and the qrels to score them against."""
    if not sheets.counted:
        raise VireError("Nobody has finished a topic yet.")
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for run in runs_of(sheets):
            archive.writestr(f"{run.name}.run", write_run(run))
        archive.writestr("study.qrels", write_qrels(sheets))
    return content.getvalue()


def _run_lines(sheet: Sheet, tag: str) -> Iterator[str]:
    """trec_eval orders by score and not by rank, so the scores fall strictly."""
    names = [document.name for document in sheet.documents] or [_NO_ANSWER]
    for rank, name in enumerate(names, 1):
        yield f"{as_label(sheet.attempt.topic)} Q0 {name} {rank} {len(names) + 1 - rank} {tag}\n"


def _safe_names(labels: dict[int, str]) -> dict[int, str]:
    """If two would come out alike, in any letter case, all go by their numbers."""
    names = {n: re.sub(r"[^\w-]+", "_", label)[:_LONGEST_NAME] for n, label in labels.items()}
    distinct = len({name.casefold() for name in names.values()}) == len(names)
    return names if distinct else {n: str(n) for n in names}
