"""Sets of topics, and the uploads that they keep."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import JSONB

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "topic_sets",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
    )
    op.create_index("ix_topic_sets_name", "topic_sets", [sa.text("lower(name)")], unique=True)
    topic_set = sa.ForeignKey("topic_sets.id", ondelete="CASCADE")
    op.create_table(
        "topics",
        sa.Column("topic_set_id", sa.BigInteger(), topic_set, primary_key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("place", sa.BigInteger(), sa.Identity(always=True), nullable=False),
        sa.Column("content", JSONB(), nullable=False),
    )
    upload = sa.ForeignKey("uploads.id", ondelete="CASCADE")
    op.create_table(
        "kept_uploads",
        sa.Column("upload_id", sa.Text(), upload, primary_key=True),
        sa.Column("copy", sa.LargeBinary()),
    )
