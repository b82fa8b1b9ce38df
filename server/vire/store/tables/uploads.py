"""Examples from outside the library. Only what was learned from a file is kept, not the file."""

from sqlalchemy import Column, DateTime, ForeignKey, Integer, LargeBinary, Table, Text

from vire.store.tables.columns import metadata, required

# `id` is a hash of the content; `kind` is image or clip.
uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    required("kind", Text),
    required("shot_count", Integer),
    required("thumbnail", LargeBinary),
    required("used", DateTime(timezone=True), index=True),
)

upload_features = Table(
    "upload_features",
    metadata,
    Column("upload_id", Text, ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    required("version", Text),
    required("data", LargeBinary),
)

# Those of topics. They never expire, since a study may hold a copy of a topic that has gone.
# `copy` is a JPEG or an MP4 to look at, where the file itself was at hand.
kept_uploads = Table(
    "kept_uploads",
    metadata,
    Column("upload_id", Text, ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True),
    Column("copy", LargeBinary),
)
