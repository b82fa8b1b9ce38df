"""The master shot references that users have given."""

import hashlib
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from sqlalchemy import Connection, delete, exists, insert, select

from vire.store.tables.index import videos
from vire.store.tables.master_shots import master_references

_OWN = master_references.c


@dataclass(frozen=True)
class MasterShots:
    """In order. Each runs from its start up to, but not including, its end."""

    in_frames: bool
    """Whether they count the frames shown, from 0, or else seconds."""
    names: Sequence[str]
    starts: Sequence[float]
    ends: Sequence[float]


def reference_of(connection: Connection, video_id: int) -> MasterShots | None:
    columns = select(*(_OWN[field.name] for field in fields(MasterShots)))
    own = columns.join(videos, videos.c.fingerprint == _OWN.fingerprint)
    row = connection.execute(own.where(videos.c.id == video_id)).first()
    return MasterShots(*row) if row else None


def has_reference(connection: Connection, fingerprint: bytes) -> bool:
    return bool(connection.scalar(select(exists().where(_OWN.fingerprint == fingerprint))))


def save_reference(connection: Connection, fingerprint: bytes, shots: MasterShots | None) -> bool:
    """None forgets it. Returns whether anything has changed."""
    own = _OWN.fingerprint == fingerprint
    stamp = hashlib.sha256(ascii(astuple(shots)).encode()).hexdigest() if shots else None
    if connection.scalar(select(_OWN.stamp).where(own)) == stamp:
        return False
    connection.execute(delete(master_references).where(own))
    if shots:
        row = {"fingerprint": fingerprint, "stamp": stamp, **vars(shots)}
        connection.execute(insert(master_references).values(row))
    return True
