"""The schema as the code sees it. `migrations/` makes it, and a test holds the two equal."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Identity,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    text,
)
from sqlalchemy.dialects.postgresql import ARRAY, JSONB

metadata = MetaData()


def _id() -> Column:
    return Column("id", BigInteger, Identity(always=True), primary_key=True)


def _owner(table: str, **options: Any) -> Column:
    key = ForeignKey(f"{table}s.id", ondelete="CASCADE")
    return Column(f"{table}_id", BigInteger, key, nullable=False, **options)


def _required(name: str, kind: Any, **options: Any) -> Column:
    return Column(name, kind, nullable=False, **options)


# One row. Every change that search can see takes the next generation.
# `settings` are those that the library remembers.
library = Table(
    "library",
    metadata,
    Column("id", Uuid, primary_key=True),
    _required("generation", BigInteger),
    _required("settings", JSONB),
)

roots = Table(
    "roots",
    metadata,
    _id(),
    _required("name", Text, unique=True),
    _required("path", LargeBinary),
)

# The language spoken below a folder, where a user has said so.
languages = Table(
    "languages",
    metadata,
    _owner("root", primary_key=True),
    Column("folder", LargeBinary, primary_key=True),
    Column("language", Text),
)

# `fingerprint` hashes samples of the file and `digest` all of it. The picture stage sets
# `digest` and what follows it; `kind` is video, still or sound.
videos = Table(
    "videos",
    metadata,
    _id(),
    _required("fingerprint", LargeBinary, index=True),
    _required("generation", BigInteger, server_default="0", index=True),
    Column("digest", LargeBinary),
    Column("kind", Text),
    Column("duration", Double),
    Column("width", Integer),
    Column("height", Integer),
    Column("frame_rate", Text),
    Column("origin", Double),
    Column("timecode", Text),
    Column("has_sound", Boolean),
    Column("shot_count", Integer),
)

# Lets a snapshot learn of a removal without listing every video.
removals = Table(
    "removals",
    metadata,
    Column("video_id", BigInteger, primary_key=True, autoincrement=False),
    _required("generation", BigInteger, index=True),
)

# Paths are relative to the root, with forward slashes; `sidecars` to the file's folder.
locations = Table(
    "locations",
    metadata,
    _owner("root", primary_key=True),
    Column("path", LargeBinary, primary_key=True),
    _owner("video", index=True),
    _required("size", BigInteger),
    _required("modified", BigInteger),
    _required("sidecars", ARRAY(LargeBinary)),
    _required("sidecar_stamp", Text),
    _required("missing", Boolean),
)

# `stamp` names the version and outside inputs that the stage ran, or is to run, with.
stages = Table(
    "stages",
    metadata,
    _owner("video", primary_key=True),
    Column("name", Text, primary_key=True),
    _required("queue", Text),
    _required("waits_for", ARRAY(Text)),
    _required("stamp", Text),
    _required("state", Text, index=True),
    _required("crashes", Integer, server_default="0"),
    Column("message", Text),
    Column("worker", BigInteger),
    Column("activity", Text),
    Column("share", Double),
    _required("beats", BigInteger, server_default="0"),
)

# A row per part; the parts of one long take share `take`.
shots = Table(
    "shots",
    metadata,
    _id(),
    _owner("video"),
    _required("take", Integer),
    _required("start", Double),
    _required("end", Double),
    _required("key_time", Double),
    Index("ix_shots_video_id_start", "video_id", "start"),
)

thumbnails = Table(
    "thumbnails",
    metadata,
    _owner("shot", primary_key=True),
    _required("jpeg", LargeBinary),
)

# The visual, concept, scene and term indexes: a packed block per video and feature.
features = Table(
    "features",
    metadata,
    _owner("video", primary_key=True),
    Column("name", Text, primary_key=True),
    _required("version", Text),
    _required("data", LargeBinary),
)

# `source` is subtitles, speech or screen-text.
segments = Table(
    "segments",
    metadata,
    _owner("video", primary_key=True),
    Column("source", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("start", Double),
    _required("end", Double),
    _required("text", Text),
    Column("language", Text),
    Column("speaker", Text),
    _required("track", Text),
    _required("marks", JSONB),
    # As a box, a span is found by overlap without the btree_gist extension.
    Index(
        "ix_segments_span",
        text('box(point(video_id, start), point(video_id, "end"))'),
        postgresql_using="gist",
    ),
)
