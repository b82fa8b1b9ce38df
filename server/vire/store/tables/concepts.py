"""Taught concepts. Their detectors are not stored: they follow from these and the library."""

from sqlalchemy import Boolean, Column, Double, LargeBinary, Table, Text, Uuid
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from vire.store.tables.columns import identity, metadata, owner, required

# `revision` is new with every change, of its examples too. `reason` says why the sense was
# chosen, unless the user chose it. `described` is what the network made of the description.
concepts = Table(
    "concepts",
    metadata,
    identity(),
    required("name", Text, unique=True),
    required("revision", Uuid),
    required("title", Text),
    required("description", Text),
    required("sense", Text),
    Column("reason", Text),
    required("method", Text),
    required("features", ARRAY(Text)),
    Column("described", JSONB),
)

# An example outlives its video, so it has its own copy of what is shown and learned from.
# An upload has no `digest`.
concept_examples = Table(
    "concept_examples",
    metadata,
    identity(),
    owner("concept", index=True),
    required("present", Boolean),
    required("source", Text),
    Column("digest", LargeBinary),
    required("start", Double),
    required("end", Double),
    required("features", JSONB),
    Column("thumbnail", LargeBinary),
)
