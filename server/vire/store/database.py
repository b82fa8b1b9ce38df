"""Opening a library's database, embedded or outside."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property

import psycopg
from psycopg.conninfo import make_conninfo
from sqlalchemy import Connection, create_engine, select
from sqlalchemy.exc import DBAPIError, OperationalError

from vire.errors import VireError
from vire.progress import Report, unreported
from vire.settings import Settings
from vire.store.embedded.server import embedded_server
from vire.store.schema import migrate
from vire.store.tables.index import library

DISCONNECTED = (OperationalError, psycopg.OperationalError)
"""What is raised while the server is away."""


class Database:
    def __init__(self, address: str) -> None:
        self.address = address
        self.engine = create_engine(
            "postgresql+psycopg://",
            creator=lambda: psycopg.connect(address),
            pool_size=8,
            max_overflow=16,
            pool_pre_ping=True,
        )
        self._consistent = self.engine.execution_options(isolation_level="REPEATABLE READ")

    @cached_property
    def tag(self) -> str:
        """Tells this library from another that is later served at the same address."""
        with self.read() as connection:
            return connection.execute(select(library.c.id)).scalar_one().hex[:8]

    def write(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction in which every query sees the same library."""
        return self._consistent.begin()

    def session(self) -> psycopg.Connection:
        """A connection of its own, for listening or for holding a lock."""
        return psycopg.connect(self.address, autocommit=True)


def driver(connection: Connection) -> psycopg.Connection:
    """The same transaction, for what SQLAlchemy does not offer."""
    underlying = connection.connection.driver_connection
    assert underlying is not None
    return underlying


@contextmanager
def open_database(settings: Settings, report: Report = unreported) -> Iterator[Database]:
    with ExitStack() as stack:
        try:
            database = Database(_address(settings, report, stack))
            stack.callback(database.engine.dispose)
            migrate(database.engine)
        except OSError as error:
            raise VireError(f"The library cannot be opened: {error}") from error
        except DBAPIError as error:
            raise VireError(f"The database cannot be opened: {error.orig}".strip()) from error
        yield database


def _address(settings: Settings, report: Report, stack: ExitStack) -> str:
    if not settings.database_url:
        return stack.enter_context(embedded_server(settings.library, settings.cache, report))
    # libpq does not know SQLAlchemy's way of naming the driver.
    address = settings.database_url.replace("postgresql+psycopg://", "postgresql://", 1)
    try:
        return make_conninfo(address, client_encoding="utf8")
    except psycopg.ProgrammingError:
        # Its message would repeat the password.
        raise VireError(
            "VIRE_DATABASE_URL should look like postgresql://user:password@host:5432/database"
        ) from None
