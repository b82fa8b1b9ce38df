"""Tokens, and the sessions of browsers that logged in with them."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "tokens",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False, unique=True),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False, unique=True),
        sa.Column("created", moment, nullable=False, server_default=sa.func.now()),
        sa.Column("used", moment),
    )
    token = sa.ForeignKey("tokens.id", ondelete="CASCADE")
    op.create_table(
        "sessions",
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        sa.Column("token_id", sa.BigInteger(), token, nullable=False, index=True),
        sa.Column("expires", moment, nullable=False, index=True),
    )
