"""Brings a database up to this release's schema."""

from sqlalchemy import Connection, Engine, inspect, text

from vire.errors import VireError
from vire.resources import resource_folder
from vire.store.locks import Lock, hold


def migrate(engine: Engine) -> None:
    known = sorted(path.name[:4] for path in resource_folder("migrations").glob("versions/*.py"))
    with engine.begin() as connection:
        if _revision(connection) == known[-1]:
            return
        if connection.scalar(text("SHOW server_encoding")) != "UTF8":
            raise VireError("The database must be created with ENCODING 'UTF8'.")
        hold(connection, Lock.SCHEMA)
        if _revision(connection) not in (None, *known):
            raise VireError("This library was made by a newer release of VIRE; upgrade to open it.")
        _upgrade(connection)


def _revision(connection: Connection) -> str | None:
    """Read directly, because importing Alembic would slow every command."""
    if not inspect(connection).has_table("vire_revision"):
        return None
    return connection.scalar(text("SELECT version_num FROM vire_revision"))


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resource_folder("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
