"""Watched folders, the control of indexing, and transcripts that people give."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "folders",
        *_place(),
        sa.Column("queues", ARRAY(sa.Text()), nullable=False),
        sa.Column("confined", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "exclusions",
        *_place(),
        sa.Column("size", sa.BigInteger()),
        sa.Column("fingerprint", sa.LargeBinary()),
    )
    op.create_table("pause", sa.Column("paused", sa.Boolean(), primary_key=True))
    op.create_table("urgent_videos", _video())
    op.create_table(
        "paces",
        sa.Column("stage", sa.Text(), primary_key=True),
        sa.Column("per_byte", sa.Double(), nullable=False),
        sa.Column("per_second", sa.Double()),
    )
    op.create_table(
        "given_transcripts",
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        sa.Column("segments", JSONB(), nullable=False),
    )
    op.create_table(
        "shelved_transcripts",
        _video(),
        sa.Column("source", sa.Text(), primary_key=True),
        sa.Column("segments", JSONB(), nullable=False),
    )


def _place() -> list[sa.schema.SchemaItem]:
    root = sa.ForeignKey("roots.id", ondelete="CASCADE")
    return [
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("root_id", sa.BigInteger(), root, nullable=False),
        sa.Column("path", sa.LargeBinary(), nullable=False),
    ]


def _video() -> sa.Column:
    video = sa.ForeignKey("videos.id", ondelete="CASCADE")
    return sa.Column("video_id", sa.BigInteger(), video, primary_key=True)
