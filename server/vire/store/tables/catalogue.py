"""The catalogue's table."""

from sqlalchemy import BigInteger, Column, Date, ForeignKey, LargeBinary, Table
from sqlalchemy.dialects.postgresql import JSONB

from vire.store.tables.columns import identity, metadata, required

# `tags` come from the file and `given` from users, for whom "" stands for a removed field.
# The rest follows from those two: `fields` is what is shown, `folded` is that without case, and
# the days bound its "recorded". A row outlives its video, and is found again by the hashes.
catalogue = Table(
    "catalogue",
    metadata,
    identity(),
    Column("video_id", BigInteger, ForeignKey("videos.id", ondelete="SET NULL"), unique=True),
    required("fingerprint", LargeBinary, index=True),
    Column("digest", LargeBinary),
    required("tags", JSONB),
    required("given", JSONB),
    required("fields", JSONB),
    required("folded", JSONB),
    Column("first_day", Date),
    Column("last_day", Date),
)
