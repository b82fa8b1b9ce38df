"""The catalogue."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    video = sa.ForeignKey("videos.id", ondelete="SET NULL")
    op.create_table(
        "catalogue",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("video_id", sa.BigInteger(), video, unique=True),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False, index=True),
        sa.Column("digest", sa.LargeBinary()),
        sa.Column("tags", postgresql.JSONB(), nullable=False),
        sa.Column("given", postgresql.JSONB(), nullable=False),
        sa.Column("fields", postgresql.JSONB(), nullable=False),
        sa.Column("folded", postgresql.JSONB(), nullable=False),
        sa.Column("first_day", sa.Date()),
        sa.Column("last_day", sa.Date()),
    )
