"""What a study found."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from vire.studies.judging.files import run_named, write_archive, write_run
from vire.studies.judging.sheets import Sheets
from vire.studies.report.building import report_of
from vire.studies.report.models import StudyReport
from vire.studies.report.tables import TableName, table_csv
from vire.web.context import NO_PARAMETERS, OpenLibrary, PathId
from vire.web.downloads import download

router = APIRouter(prefix="/studies/{study_id}", tags=["studies"], dependencies=NO_PARAMETERS)


@router.get("/report")
def report(study_id: PathId, library: OpenLibrary) -> StudyReport:
    """From the attempts that are finished and the judgements so far."""
    with library.database.read() as connection:
        return report_of(connection, study_id)


@router.get(
    "/report/{table}.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}}
)
def report_table(study_id: PathId, table: TableName, library: OpenLibrary) -> Response:
    """One of the report's lists, for a spreadsheet."""
    content = table_csv(report(study_id, library), table).encode("utf-8-sig")
    return download(content, f"study-{study_id}-{table}.csv", "text/csv")


@router.get(
    "/runs.zip", response_class=Response, responses={200: {"content": {"application/zip": {}}}}
)
def all_runs(study_id: PathId, library: OpenLibrary) -> Response:
    """Every run, and the qrels to score them against."""
    with library.database.read() as connection:
        archive = write_archive(Sheets(connection, study_id))
    return download(archive, f"study-{study_id}-runs.zip", "application/zip")


@router.get("/runs/{name}", response_class=PlainTextResponse)
def run_file(study_id: PathId, name: str, library: OpenLibrary) -> Response:
    """One of the report's `runs`, as trec_eval's lines."""
    with library.database.read() as connection:
        run = run_named(Sheets(connection, study_id), name)
    return download(write_run(run), f"{run.name}.run")
