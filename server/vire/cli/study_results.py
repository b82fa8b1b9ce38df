"""`vire study qrels`, `report` and `runs`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from vire.cli.library import opened_library
from vire.cli.options import JsonOption, LibraryOption, check_one_format
from vire.cli.rest import content_of
from vire.cli.terminal import counted, plain
from vire.errors import VireError
from vire.store.judgements import delete_qrels
from vire.studies.judging.files import runs_of, write_qrels, write_run
from vire.studies.judging.importing import QrelsOutcome, import_qrels
from vire.studies.judging.sheets import Sheets
from vire.studies.report.building import report_of
from vire.studies.report.models import Measure, StudyReport
from vire.studies.report.tables import TableName, table_csv

results = typer.Typer()

Study = Annotated[int, typer.Argument(min=1, max=(1 << 63) - 1, help="The study's number.")]

_FORMATS = {"precision": "{:.4f}", "count": "{:.2f}", "share": "{:.0%}", "seconds": "{:.0f} s"}


@results.command()
def qrels(
    study: Study,
    file: Annotated[
        Path | None, typer.Argument(exists=True, dir_okay=False, help="Qrels to import.")
    ] = None,
    overrule: Annotated[
        bool, typer.Option("--overrule", help="Withdraw the verdicts that the file contradicts.")
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Forget all that was imported before.")
    ] = False,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Import judgements from a file or, without one, print them all."""
    if not file and (overrule or replace or as_json):
        raise typer.BadParameter("--overrule, --replace and --json go with a file to import")
    with opened_library() as (database, _), database.write() as connection:
        if not file:
            _write(write_qrels(Sheets(connection, study)))
            return
        if replace:
            delete_qrels(connection, study)
        outcome = import_qrels(connection, study, content_of(file), overrule)
    print(outcome.model_dump_json() if as_json else plain("\n".join(_account(outcome, overrule))))


@results.command()
def report(
    study: Study,
    table: Annotated[TableName | None, typer.Option("--csv", help="Print this table.")] = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Print each variant's figures and their differences, or any table of the report."""
    check_one_format(as_json, table is not None)
    with opened_library() as (database, _), database.read() as connection:
        made = report_of(connection, study)
    if table or as_json:
        _write(table_csv(made, table) if table else made.model_dump_json() + "\n")
    else:
        print(plain("\n".join(_summary(made))))


@results.command()
def runs(
    study: Study,
    folder: Annotated[Path, typer.Argument(file_okay=False, help="Made if it does not exist.")],
    force: Annotated[bool, typer.Option("--force", help="Replace files that exist.")] = False,
    library: LibraryOption = None,
) -> None:
    """Write each variant's and participant's answers as runs, and the judgements as qrels."""
    with opened_library() as (database, _), database.read() as connection:
        sheets = Sheets(connection, study)
    files = {folder / f"{run.name}.run": write_run(run) for run in runs_of(sheets)}
    if not files:
        raise VireError("Nobody has finished a topic yet.")
    files[folder / "study.qrels"] = write_qrels(sheets)
    if not force and (taken := next((file for file in files if file.exists()), None)):
        raise VireError(f"{taken} exists. Choose another folder, or replace it with --force.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, text in files.items():
            file.write_bytes(text.encode())
            print(plain(str(file)))
    except OSError as error:
        raise VireError(f"The runs cannot be written: {error}") from error


def _write(text: str) -> None:
    """As UTF-8, whatever the console's encoding."""
    sys.stdout.buffer.write(text.encode())


def _account(outcome: QrelsOutcome, overruled: bool) -> Iterator[str]:
    yield f"{counted(outcome.imported, 'judgement')} taken from {counted(outcome.lines, 'line')}."
    if outcome.unjudged_lines:
        yield f"Passed over as pooled but not judged: {counted(outcome.unjudged_lines, 'line')}."
    if topics := outcome.unmatched_topics:
        lines = f"{counted(outcome.unmatched_lines, 'line')} of {counted(len(topics), 'topic')}"
        yield f"Passed over: {lines} that this study does not judge ({', '.join(topics[:12])})."
    if outcome.topics_without_lines:
        yield f"Topics not in the file: {', '.join(outcome.topics_without_lines)}."
    if outcome.unplaced:
        yield (
            f"Not in the library: {counted(outcome.unplaced, 'judged shot')}, such as "
            f"{outcome.unplaced_examples[0]}. They are kept, and those that are relevant "
            f"({outcome.unplaced_relevant:,}) count as not found."
        )
    if outcome.disagreements:
        result = "The file now holds." if overruled else "They stand, unless you add --overrule."
        yield f"The file disagrees with {counted(outcome.disagreements, 'verdict')}. {result}"


def _summary(made: StudyReport) -> Iterator[str]:
    measures = {measure.name: measure for measure in made.measures}
    yield f"{made.study}: {counted(len(made.attempts), 'attempt')}\n"
    rows = [["Measure", "Variant", "Topics", "Mean", "95% interval"]]
    for measure in made.measures:
        for row in (each for each in made.variants if each.measure == measure.name):
            figures = _estimate(measure, row.mean, row.low, row.high)
            rows.append([measure.mean_label, row.variant, str(row.topics), *figures])
    yield from _aligned(rows)
    if made.comparisons:
        rows = [["Measure", "Variants", "Pairs", "Difference", "95% interval", "p", "Corrected"]]
        for pair in made.comparisons:
            measure, names = measures[pair.measure], f"{pair.second} - {pair.first}"
            figures = _estimate(measure, pair.difference, pair.low, pair.high)
            chances = f"{pair.p:.3g}", f"{pair.corrected_p:.3g}"
            rows.append([measure.mean_label, names, str(pair.pairs), *figures, *chances])
        yield from ("", *_aligned(rows), "", made.test)
    yield from (f"{rule.label}: {rule.count:,}. {rule.rule}" for rule in made.rules if rule.count)


def _estimate(measure: Measure, *values: float | None) -> tuple[str, str]:
    mean, low, high = ("" if v is None else _FORMATS[measure.unit].format(v) for v in values)
    return mean or "-", f"{low} to {high}" if low else "-"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
