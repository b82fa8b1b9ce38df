"""Logging in and out, and choosing the evaluation."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from vire.errors import NotFound, VireError
from vire.evaluation.dres.client import Client, Expired, log_in
from vire.evaluation.dres.models import Credentials, Evaluation
from vire.evaluation.dres.wire import DresError, checked_address
from vire.store.database import Database
from vire.store.dres_logins import Login, change_login, delete_login, find_login, replace_login
from vire.store.dres_submissions import move


def stored_login(database: Database) -> Login | None:
    with database.read() as connection:
        return find_login(connection)


def required_login(database: Database) -> Login:
    if login := stored_login(database):
        return login
    raise VireError("Log in to DRES first.")


@contextmanager
def client_of(database: Database, login: Login) -> Iterator[Client]:
    """A session that turns out to have expired is forgotten, so that everybody is told."""
    if login.token is None:
        raise Expired
    try:
        yield Client(login.address, login.token, login.evaluation["id"] if login.evaluation else "")
    except Expired:
        with database.write() as connection:
            change_login(connection, login, token=None)
        raise


def connect(database: Database, credentials: Credentials) -> None:
    """Logging in again at the same address keeps the choices. A lone evaluation is chosen."""
    address = checked_address(credentials.address)
    token = log_in(address, credentials.username, credentials.password)
    open_ones = [e for e in Client(address, token).evaluations() if e.status != "TERMINATED"]
    earlier = stored_login(database)
    kept = earlier if earlier and earlier.address == address else None
    same = [e for e in open_ones if kept and kept.evaluation and e.id == kept.evaluation["id"]]
    candidates = same or open_ones
    with database.write() as connection:
        replace_login(
            connection,
            address=address,
            username=credentials.username,
            token=token,
            evaluation=candidates[0].model_dump() if len(candidates) == 1 else None,
            settings=kept.settings if kept else {},
            rules=kept.rules if kept else {},
        )


def disconnect(database: Database) -> None:
    login = stored_login(database)
    with database.write() as connection:
        delete_login(connection)
        move(connection, None, ["queued"], "cancelled")
    if login:
        with suppress(DresError), client_of(database, login) as client:
            client.log_out()


def evaluations(database: Database) -> list[Evaluation]:
    with client_of(database, required_login(database)) as client:
        return client.evaluations()


def choose_evaluation(database: Database, evaluation_id: str) -> None:
    chosen = next((each for each in evaluations(database) if each.id == evaluation_id), None)
    if not chosen:
        raise NotFound("DRES lists no such evaluation for this account.")
    login = required_login(database)
    with database.write() as connection:
        # Moving `checked` on discards a reply about the earlier evaluation that is on its way.
        change_login(
            connection, login, evaluation=chosen.model_dump(), task=None, checked=login.now
        )
