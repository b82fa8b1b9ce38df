"""Collections and their clips."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    moment = sa.DateTime(timezone=True)
    op.create_table(
        "collections",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("changed", moment, server_default=sa.func.now(), nullable=False),
        sa.Column("removed", moment),
    )
    op.create_table(
        "clip_sources",
        sa.Column("digest", sa.LargeBinary(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("duration", sa.Double(), nullable=False),
        sa.Column("width", sa.Integer(), nullable=False),
        sa.Column("height", sa.Integer(), nullable=False),
        sa.Column("frame_rate", sa.Text()),
        sa.Column("timecode", sa.Text()),
        sa.Column("has_sound", sa.Boolean(), nullable=False),
    )
    owner = sa.ForeignKey("collections.id", ondelete="CASCADE")
    op.create_table(
        "clips",
        sa.Column("id", sa.BigInteger(), sa.Identity(always=True), primary_key=True),
        sa.Column("collection_id", sa.BigInteger(), owner, nullable=False),
        sa.Column("place", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), sa.ForeignKey("clip_sources.digest"), nullable=False),
        sa.Column("start", sa.Double(), nullable=False),
        sa.Column("end", sa.Double(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("removed", moment),
    )
    op.create_index("ix_clips_collection_id_place", "clips", ["collection_id", "place"])
