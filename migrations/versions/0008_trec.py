"""Master shot references, and transcripts that wait for their videos."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "master_references",
        sa.Column("fingerprint", sa.LargeBinary, primary_key=True),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("in_frames", sa.Boolean, nullable=False),
        sa.Column("names", ARRAY(sa.Text), nullable=False),
        sa.Column("starts", ARRAY(sa.Double), nullable=False),
        sa.Column("ends", ARRAY(sa.Double), nullable=False),
    )
    video = sa.ForeignKey("videos.id", ondelete="CASCADE")
    op.create_table(
        "take_names",
        sa.Column("video_id", sa.BigInteger, video, primary_key=True),
        sa.Column("take", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "awaited_transcripts",
        sa.Column("fingerprint", sa.LargeBinary, primary_key=True),
        sa.Column("segments", JSONB, nullable=False),
    )
