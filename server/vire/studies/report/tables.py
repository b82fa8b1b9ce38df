"""The report's tables as CSV."""

from typing import Literal, get_args

from vire.exports.tables import write_csv
from vire.studies.report.models import Figures, StudyReport

TableName = Literal[
    "variants",
    "comparisons",
    "topics",
    "participants",
    "attempts",
    "runs",
    "questions",
    "replies",
    "rules",
]


def table_csv(report: StudyReport, table: TableName) -> str:
    (row_type,) = get_args(StudyReport.model_fields[table].annotation)
    # What names a row comes before its figures.
    header = sorted(row_type.model_fields, key=lambda name: name in Figures.model_fields)
    rows = ([_cell(getattr(row, name)) for name in header] for row in getattr(report, table))
    return write_csv(header, rows)


def _cell(value: object) -> object:
    return float(f"{value:.8g}") if isinstance(value, float) else value
