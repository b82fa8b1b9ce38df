"""The settings that belong to a library, and not to whoever opens it."""

from sqlalchemy import Connection, select, update

from vire.store.tables.index import library


def remembered(connection: Connection) -> dict[str, str]:
    return connection.execute(select(library.c.settings)).scalar_one()


def remember(connection: Connection, settings: dict[str, str]) -> None:
    changed = update(library).where(library.c.settings != settings)
    connection.execute(changed.values(settings=settings))
