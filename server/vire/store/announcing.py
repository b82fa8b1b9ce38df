"""Telling search of changes to many videos, under one generation."""

from collections.abc import Sequence

from sqlalchemy import Connection, exists, select, update

from vire.store.generations import among, next_generation
from vire.store.tables.index import videos

_UNANNOUNCED = 1 << 62


def note_changes(connection: Connection, video_ids: Sequence[int]) -> None:
    """Locks the videos but not yet the library, which a worker that holds one of them may want."""
    if video_ids:
        noted = update(videos).where(among(videos.c.id, video_ids))
        connection.execute(noted.values(generation=_UNANNOUNCED))


def announce_changes(connection: Connection) -> None:
    """Call it last in a transaction that has noted changes."""
    noted = videos.c.generation == _UNANNOUNCED
    if connection.scalar(select(exists().where(noted))):
        generation = next_generation(connection)
        connection.execute(update(videos).where(noted).values(generation=generation))
