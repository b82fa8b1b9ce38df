"""Studies, their participants, and what those did."""

from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0010"
down_revision = "0009"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "studies",
        _identity(),
        _required("state", sa.Text()),
        _required("plan", JSONB()),
        sa.Column("frozen", JSONB()),
        sa.Column("started", _MOMENT),
        sa.Column("ended", _MOMENT),
    )
    op.create_table(
        "study_videos",
        _owner("study_id", "studies", primary_key=True),
        _owner("video_id", "videos", primary_key=True, index=True),
    )
    op.create_table(
        "participants",
        _identity(),
        _owner("study_id", "studies", index=True),
        _required("seat", sa.Integer()),
        _required("label", sa.Text()),
        _required("token", sa.Text(), unique=True),
        _required("step", sa.Integer(), server_default="0"),
        _required("replies", JSONB(), server_default="{}"),
    )
    op.create_table(
        "attempts",
        _identity(),
        _owner("participant_id", "participants"),
        _required("step", sa.Integer()),
        _required("began", _MOMENT),
        _required("origin", sa.Double()),
        sa.Column("seconds", sa.Double()),
        sa.Column("solved", sa.Double()),
        sa.UniqueConstraint("participant_id", "step"),
    )
    open_ones = sa.text("seconds IS NULL")
    op.create_index("ix_attempts_open", "attempts", ["id"], postgresql_where=open_ones)
    op.create_table(
        "answers",
        _owner("attempt_id", "attempts", primary_key=True),
        sa.Column("shot", sa.BigInteger(), primary_key=True, autoincrement=False),
        _required("place", sa.Integer()),
        _required("digest", sa.LargeBinary()),
        _required("start", sa.Double()),
        _required("end", sa.Double()),
        _required("given", _MOMENT),
        _required("seconds", sa.Double()),
    )
    op.create_table(
        "actions",
        _identity(),
        _owner("participant_id", "participants"),
        _required("time", _MOMENT),
        _required("step", sa.Integer()),
        sa.Column("seconds", sa.Double()),
        _required("source", sa.Text()),
        _required("kind", sa.Text()),
        _required("detail", sa.Text()),
    )
    op.create_index("ix_actions_participant_id_time", "actions", ["participant_id", "time"])
    op.create_table(
        "study_clock",
        sa.Column("beat", _MOMENT, primary_key=True),
        _required("seconds", sa.Double()),
    )
    op.execute("INSERT INTO study_clock VALUES (now(), 0)")


def _identity() -> sa.Column:
    return sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True)


def _required(name: str, kind: Any, **options: Any) -> sa.Column:
    return sa.Column(name, kind, nullable=False, **options)


def _owner(name: str, table: str, **options: Any) -> sa.Column:
    key = sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger(), key, nullable=False, **options)
