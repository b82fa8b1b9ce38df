"""Sets of topics."""

from sqlalchemy import BigInteger, Column, Identity, Index, Table, Text, func
from sqlalchemy.dialects.postgresql import JSONB

from vire.store.tables.columns import identity, metadata, owner, required

topic_sets = Table("topic_sets", metadata, identity(), required("name", Text))
Index("ix_topic_sets_name", func.lower(topic_sets.c.name), unique=True)

# `id` is the user's, such as 101. `content` is the rest of a `Topic`.
topics = Table(
    "topics",
    metadata,
    owner("topic_set", primary_key=True),
    Column("id", Text, primary_key=True),
    Column("place", BigInteger, Identity(always=True), nullable=False),
    required("content", JSONB),
)
