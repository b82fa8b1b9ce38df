"""What is known about each video as a whole."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Literal

from sqlalchemy import (
    Connection,
    exists,
    func,
    select,
    update,
)
from sqlalchemy.dialects.postgresql import insert

from vire.errors import NotFound
from vire.store.catalogue import ENTRIES, Entry, entry_from
from vire.store.catalogue_edits import drop_leftover_tags, reclaim
from vire.store.conditions import among
from vire.store.files.locations import Location, location_from, with_locations
from vire.store.generations import announce_changes, remove_videos
from vire.store.studies.holding import HELD_VIDEOS
from vire.store.tables.index import INDEXED, locations, videos


@dataclass(frozen=True)
class Facts:
    """What decoding a file told about it."""

    kind: Literal["video", "still", "sound"]
    duration: float
    width: int
    height: int
    frame_rate: str | None
    """A fraction, such as 30000/1001."""
    origin: float
    timecode: str | None
    has_sound: bool
    shot_count: int


@dataclass(frozen=True)
class StoredVideo:
    id: int
    facts: Facts
    locations: list[Location]
    entry: Entry
    digest: bytes
    """Of its content. What people make points at this, and so outlives a removal."""

    def file(self) -> Path:
        """A copy that is as it was indexed: only that is safe to read and to serve."""
        for location in self.locations:
            if location.is_intact():
                return location.file
        raise NotFound(f"The file of video {self.id} has been moved, changed or unplugged.")


_FACTS = [videos.c[field.name] for field in fields(Facts)]
_FIND = with_locations(
    ENTRIES.add_columns(videos.c.digest, *_FACTS).where(INDEXED).order_by(videos.c.id)
)


def save_facts(connection: Connection, video_id: int, facts: Facts, digest: bytes) -> None:
    connection.execute(
        update(videos).where(videos.c.id == video_id).values(digest=digest, **vars(facts))
    )
    reclaim(connection, video_id, digest)


def find_videos(connection: Connection, video_ids: Sequence[int]) -> dict[int, StoredVideo]:
    """Those of them that are indexed. It is one statement, because every query waits for it."""
    found: dict[int, StoredVideo] = {}
    rows = connection.execute(_FIND, {"ids": list(video_ids)}).all()
    for described, by_user, time, n, digest, *rest in rows:
        facts, place = rest[: len(_FACTS)], rest[len(_FACTS) :]
        if n not in found:
            found[n] = StoredVideo(
                n, Facts(*facts), [], entry_from(described, by_user, time), digest
            )
        if location := location_from(*place):
            found[n].locations.append(location)
    return found


def videos_with_digests(connection: Connection, digests: Sequence[bytes]) -> dict[bytes, int]:
    """The ids of those that the library holds now."""
    held = select(videos.c.digest, videos.c.id).where(among(videos.c.digest, digests))
    return {row.digest: row.id for row in connection.execute(held)}


def videos_lasting(connection: Connection, shortest: float, longest: float) -> list[int]:
    lasting = videos.c.duration.between(shortest, longest)
    return list(connection.scalars(select(videos.c.id).where(lasting)))


def get_video(connection: Connection, video_id: int) -> StoredVideo:
    if video := find_videos(connection, [video_id]).get(video_id):
        return video
    raise NotFound(f"There is no video {video_id}.")


def count_indexed(
    connection: Connection, within: Collection[int] | None = None
) -> tuple[int, int, float]:
    """Videos, shots and seconds."""
    sums = (
        func.coalesce(func.sum(column), 0) for column in (videos.c.shot_count, videos.c.duration)
    )
    wanted = select(func.count(), *sums).where(INDEXED)
    if within is not None:
        wanted = wanted.where(among(videos.c.id, list(within)))
    count, shots, seconds = connection.execute(wanted).one()
    return count, shots, seconds


def get_facts(connection: Connection, video_id: int) -> Facts | None:
    row = connection.execute(select(*_FACTS).where(videos.c.id == video_id, INDEXED)).first()
    return Facts(*row) if row else None


def videos_with_fingerprints(
    connection: Connection, fingerprints: Sequence[bytes]
) -> dict[bytes, dict[int, bytes | None]]:
    """For each, their ids and digests."""
    found: dict[bytes, dict[int, bytes | None]] = {each: {} for each in fingerprints}
    columns = select(videos.c.fingerprint, videos.c.id, videos.c.digest).order_by(videos.c.id)
    for row in connection.execute(columns.where(among(videos.c.fingerprint, fingerprints))):
        found[row.fingerprint][row.id] = row.digest
    return found


def fingerprint_of(connection: Connection, video_id: int) -> bytes:
    own = select(videos.c.fingerprint).where(videos.c.id == video_id)
    return connection.execute(own).scalar_one()


def all_video_ids(connection: Connection) -> Sequence[int]:
    return connection.scalars(select(videos.c.id)).all()


def existing_videos(connection: Connection, video_ids: Sequence[int]) -> set[int]:
    return set(connection.scalars(select(videos.c.id).where(among(videos.c.id, video_ids))))


def add_video(connection: Connection, fingerprint: bytes) -> int:
    added = insert(videos).values(fingerprint=fingerprint).returning(videos.c.id)
    return connection.execute(added).scalar_one()


def remove_unplaced_videos(connection: Connection, only: Sequence[int] | None = None) -> None:
    """Those whose file was overwritten, and those that vanished before they were indexed.

    One that a running study holds stays until a scan after its end.
    """
    worth_keeping = INDEXED | ~locations.c.missing
    placed = exists().where(locations.c.video_id == videos.c.id, worth_keeping)
    chosen = [] if only is None else [among(videos.c.id, only)]
    unplaced = select(videos.c.id).where(~placed, *chosen).except_(HELD_VIDEOS)
    remove_videos(connection, connection.scalars(unplaced).all())
    drop_leftover_tags(connection)
    announce_changes(connection)
