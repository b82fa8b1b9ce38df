"""Imported qrels, and the verdicts of people."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "qrels",
        *_study_and_topic(),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("grade", sa.Integer(), nullable=False),
        sa.Column("digest", sa.LargeBinary()),
        sa.Column("start", sa.Double()),
        sa.Column("end", sa.Double()),
    )
    op.create_table(
        "verdicts",
        *_study_and_topic(),
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        sa.Column("start", sa.Double(), primary_key=True),
        sa.Column("end", sa.Double(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("relevant", sa.Boolean(), nullable=False),
    )


def _study_and_topic() -> tuple[sa.Column, sa.Column]:
    study = sa.ForeignKey("studies.id", ondelete="CASCADE")
    return (
        sa.Column("study_id", sa.BigInteger(), study, primary_key=True),
        sa.Column("topic", sa.Text(), primary_key=True),
    )
