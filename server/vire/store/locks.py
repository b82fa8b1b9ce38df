"""Advisory locks that make processes take turns."""

from enum import IntEnum

from sqlalchemy import Connection, func, select

_NAMESPACE = int.from_bytes(b"VIRE")


class Lock(IntEnum):
    SCHEMA = 1
    FILES = 2
    JOBS = 3
    DRES_QUEUEING = 4
    DRES_SENDING = 5


def hold(connection: Connection, lock: Lock) -> None:
    """Wait for the lock, and keep it until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_NAMESPACE, int(lock))))
