"""Collections and their clips."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    func,
)

from vire.store.tables.columns import identity, metadata, owner, required

# What is `removed` stays for a time, so that it can be brought back.
collections = Table(
    "collections",
    metadata,
    identity(),
    required("name", Text),
    required("changed", DateTime(timezone=True), server_default=func.now()),
    Column("removed", DateTime(timezone=True)),
)

# Enough of each collected video to show and export its clips after it has left the library.
clip_sources = Table(
    "clip_sources",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    required("name", Text),
    required("kind", Text),
    required("duration", Double),
    required("width", Integer),
    required("height", Integer),
    Column("frame_rate", Text),
    Column("timecode", Text),
    required("has_sound", Boolean),
)

# `place` gives the order, with gaps. A removed clip keeps its place.
clips = Table(
    "clips",
    metadata,
    identity(),
    owner("collection"),
    required("place", BigInteger),
    Column("digest", LargeBinary, ForeignKey("clip_sources.digest"), nullable=False),
    required("start", Double),
    required("end", Double),
    required("note", Text),
    Column("removed", DateTime(timezone=True)),
    Index("ix_clips_collection_id_place", "collection_id", "place"),
)
