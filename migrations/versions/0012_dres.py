"""The log-in to a DRES server, and what has been submitted to it."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "dres_logins",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("token", sa.Text()),
        sa.Column("evaluation", JSONB()),
        sa.Column("settings", JSONB(), nullable=False),
        sa.Column("rules", JSONB(), nullable=False),
        sa.Column("task", JSONB()),
        sa.Column("checked", sa.Double(), nullable=False),
        sa.Column("problem", sa.Text()),
        sa.Column("log_problem", sa.Text()),
    )
    op.create_table(
        "dres_submissions",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("task", sa.Text(), nullable=False, index=True),
        sa.Column("item", sa.Text()),
        sa.Column("instant", sa.BigInteger()),
        sa.Column("text", sa.Text()),
        sa.Column("digest", sa.LargeBinary()),
        sa.Column("start", sa.Double()),
        sa.Column("end", sa.Double()),
        sa.Column("state", sa.Text(), nullable=False, index=True),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("insisted", sa.Boolean(), nullable=False),
    )
