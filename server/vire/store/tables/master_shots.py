"""What comes with a test collection: master shot references, their shot ids, and ASR."""

from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, Table, Text
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

from vire.store.tables.columns import metadata, owner, required

# By the sampled hash, which is known before the video is indexed and outlives its removal.
# A shot runs from its start up to its end, in frames or else in seconds.
master_references = Table(
    "master_references",
    metadata,
    Column("fingerprint", LargeBinary, primary_key=True),
    required("stamp", Text),
    required("in_frames", Boolean),
    required("names", ARRAY(Text)),
    required("starts", ARRAY(Double)),
    required("ends", ARRAY(Double)),
)

# Of the takes that were indexed by a reference.
take_names = Table(
    "take_names",
    metadata,
    owner("video", primary_key=True),
    Column("take", Integer, primary_key=True),
    required("name", Text, index=True),
)

# Given transcripts are kept by a video's full hash. These wait until indexing has made it.
awaited_transcripts = Table(
    "awaited_transcripts",
    metadata,
    Column("fingerprint", LargeBinary, primary_key=True),
    required("segments", JSONB),
)
