"""Transcripts that people have given, and those that they displace."""

from sqlalchemy import Column, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import JSONB

from vire.store.tables.columns import metadata, owner, required

# By the video's content, so that it outlives a removal. `segments` holds a list for each source.
given_transcripts = Table(
    "given_transcripts",
    metadata,
    Column("digest", LargeBinary, primary_key=True),
    required("segments", JSONB),
)

# What a stage found, kept for when the given transcript is withdrawn.
shelved_transcripts = Table(
    "shelved_transcripts",
    metadata,
    owner("video", primary_key=True),
    Column("source", Text, primary_key=True),
    required("segments", JSONB),
)
