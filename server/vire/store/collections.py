"""Named lists of clips. `clips.py` has what is in them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from vire.errors import NotFound
from vire.store.tables.collections import clips, collections

KEPT_AFTER_REMOVAL = timedelta(days=30)


@dataclass(frozen=True)
class Collection:
    id: int
    name: str
    clip_count: int
    duration: float
    changed: datetime


def create_collection(connection: Connection, name: str) -> int:
    added = insert(collections).values(name=name).returning(collections.c.id)
    return connection.execute(added).scalar_one()


def list_collections(connection: Connection, removed: bool = False) -> list[Collection]:
    state = collections.c.removed
    return _collections(connection, state.is_not(None) if removed else state.is_(None))


def get_collection(connection: Connection, collection_id: int) -> Collection:
    for collection in _collections(connection, _present(collection_id)):
        return collection
    raise _unknown(collection_id)


def change_collection(connection: Connection, collection_id: int, **values: object) -> None:
    """Every change begins with this. The row stays locked, so that editors take turns."""
    changed = update(collections).values(changed=func.now(), **values)
    if not connection.execute(changed.where(_present(collection_id))).rowcount:
        raise _unknown(collection_id)


def remove_collection(connection: Connection, collection_id: int) -> None:
    change_collection(connection, collection_id, removed=func.now())
    expired = collections.c.removed < func.now() - KEPT_AFTER_REMOVAL
    connection.execute(delete(collections).where(expired))


def restore_collection(connection: Connection, collection_id: int) -> None:
    own = collections.c.id == collection_id
    if not connection.execute(update(collections).where(own).values(removed=None)).rowcount:
        raise _unknown(collection_id)


def _present(collection_id: int) -> ColumnElement[bool]:
    return (collections.c.id == collection_id) & collections.c.removed.is_(None)


def _unknown(collection_id: int) -> NotFound:
    return NotFound(f"There is no collection {collection_id}.")


def _collections(connection: Connection, condition: ColumnElement[bool]) -> list[Collection]:
    held = (clips.c.collection_id == collections.c.id) & clips.c.removed.is_(None)
    totals = func.count(clips.c.id), func.coalesce(func.sum(clips.c.end - clips.c.start), 0)
    wanted = (
        select(collections.c.id, collections.c.name, *totals, collections.c.changed)
        .outerjoin(clips, held)
        .where(condition)
        .group_by(collections.c.id)
        .order_by(func.lower(collections.c.name), collections.c.id)
    )
    return [Collection(*row) for row in connection.execute(wanted)]
