"""Opening a library's database, embedded or outside."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import cached_property

import psycopg
from psycopg.sql import SQL, Literal
from sqlalchemy import Connection, NullPool, create_engine, select
from sqlalchemy.exc import DBAPIError, OperationalError

from vire.errors import VireError
from vire.progress import Report, unreported
from vire.settings import Settings
from vire.store.address import database_address, process_name
from vire.store.presence import join
from vire.store.schema import migrate
from vire.store.tables.index import library

DISCONNECTED = (OperationalError, psycopg.OperationalError)
"""What is raised while the server is away."""

SUPERSEDED = "The library was restored or upgraded since this command began. Start it again."

_DIALECT = "postgresql+psycopg://"


class Database:
    def __init__(self, address: str) -> None:
        self.address = address
        self.superseded = False
        """Once it is, no connection is given, since all that the process has cached is stale."""
        self._opened_as: tuple | None = None
        # The connection that was used last has its statements prepared.
        self.engine = create_engine(
            _DIALECT,
            creator=self._for_pool,
            pool_size=8,
            max_overflow=16,
            pool_pre_ping=True,
            pool_use_lifo=True,
        )
        self._consistent = self.engine.execution_options(isolation_level="REPEATABLE READ")

    @cached_property
    def tag(self) -> str:
        """Tells this library from any that is later served in its place, even its backup."""
        with self.read() as connection:
            return connection.execute(select(library.c.edition)).scalar_one().hex[:8]

    def write(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    def read(self) -> AbstractContextManager[Connection]:
        """A transaction in which every query sees the same library."""
        return self._consistent.begin()

    def session(self) -> psycopg.Connection:
        """A connection of its own, for listening or for holding a lock."""
        with ExitStack() as on_failure:
            session = on_failure.enter_context(_connect(self.address, autocommit=True))
            join(session)
            self._check_unchanged(session)
            on_failure.pop_all()
        return session

    def _for_pool(self) -> psycopg.Connection:
        session = self.session()
        session.autocommit = False
        return session

    def _check_unchanged(self, session: psycopg.Connection) -> None:
        """A process that had lost all its connections may have missed a restore or an upgrade."""
        found = None
        with suppress(psycopg.ProgrammingError):
            found = session.execute(
                "SELECT edition, version_num FROM library, vire_revision"
            ).fetchone()
        self._opened_as = self._opened_as or found
        if found != self._opened_as:
            self.superseded = True
            raise psycopg.OperationalError(SUPERSEDED)


def shared_view(connection: Connection) -> Callable[[], AbstractContextManager[Connection]]:
    """Gives further connections, which see just what this transaction does while it is open."""
    name = driver(connection).execute("SELECT pg_export_snapshot()").fetchall()[0][0]

    @contextmanager
    def joined() -> Iterator[Connection]:
        with connection.engine.execution_options(isolation_level="REPEATABLE READ").begin() as own:
            driver(own).execute(SQL("SET TRANSACTION SNAPSHOT {}").format(Literal(name)))
            yield own

    return joined


def driver(connection: Connection) -> psycopg.Connection:
    """The same transaction, for what SQLAlchemy does not offer."""
    underlying = connection.connection.driver_connection
    assert underlying is not None
    return underlying


@contextmanager
def open_database(settings: Settings, report: Report = unreported) -> Iterator[Database]:
    with ExitStack() as stack:
        with _opening():
            address = stack.enter_context(database_address(settings, report))
            with _bare_connection(address) as connection:
                migrate(connection)
        database = Database(address)
        stack.callback(database.engine.dispose)
        yield database


@contextmanager
def open_as_it_is(settings: Settings, report: Report = unreported) -> Iterator[Connection]:
    """One connection to a database that may be empty, or of any release. Nothing is migrated."""
    with ExitStack() as stack:
        with _opening():
            address = stack.enter_context(database_address(settings, report))
            connection = stack.enter_context(_bare_connection(address))
        try:
            yield connection
        except (DBAPIError, psycopg.Error) as error:
            raise VireError(f"The database failed: {getattr(error, 'orig', error)}") from error


@contextmanager
def _opening() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VireError(f"The library cannot be opened: {error}") from error
    except DBAPIError as error:
        raise VireError(f"The database cannot be opened: {error.orig}".strip()) from error


def _bare_connection(address: str) -> Connection:
    return create_engine(_DIALECT, creator=lambda: _connect(address), poolclass=NullPool).connect()


def _connect(address: str, autocommit: bool = False) -> psycopg.Connection:
    return psycopg.connect(address, autocommit=autocommit, fallback_application_name=process_name())
