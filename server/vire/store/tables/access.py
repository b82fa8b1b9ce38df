"""Credentials. Only their hashes are kept."""

from sqlalchemy import Column, DateTime, LargeBinary, Table, Text, func

from vire.store.tables.columns import identity, metadata, owner, required

# `role` is owner or viewer.
tokens = Table(
    "tokens",
    metadata,
    identity(),
    required("name", Text, unique=True),
    required("role", Text),
    required("digest", LargeBinary, unique=True),
    required("created", DateTime(timezone=True), server_default=func.now()),
    Column("used", DateTime(timezone=True)),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    owner("token", index=True),
    required("expires", DateTime(timezone=True), index=True),
)
