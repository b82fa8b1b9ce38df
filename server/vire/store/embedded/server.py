"""Using a library's own server: the first command starts it and the last one stops it."""

import subprocess
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from psycopg.conninfo import make_conninfo

from vire.errors import VireError
from vire.processes import module_command
from vire.progress import Report
from vire.store.embedded.folder import Meeting, file_lock, is_held, run_folder
from vire.store.embedded.install import postgres_programs
from vire.store.embedded.keeper import READY

_LONGEST_STOP = 30


@contextmanager
def embedded_server(library: Path, cache: Path, report: Report) -> Iterator[str]:
    """Yields libpq's connection string."""
    meeting = Meeting(run_folder(library))
    presence = file_lock(meeting.user(uuid.uuid4().hex))
    keeper = None
    try:
        with file_lock(meeting.gate):
            presence.acquire()
            if not _wait_for_keeper(meeting):
                keeper = _start_keeper(library, postgres_programs(cache, report))
            address = meeting.read_address()
        where = {key: address[key] for key in ("host", "port", "user", "password")}
        yield make_conninfo(dbname="postgres", sslmode="disable", **where)
    finally:
        presence.release()
        with suppress(FileNotFoundError):  # the library was deleted while in use
            _wait_until_stopped_or_wanted(meeting)
        if keeper:
            keeper.poll()


def _wait_for_keeper(meeting: Meeting) -> bool:
    """Whether one is at work. One whose starter was interrupted may not be ready yet."""
    while is_held(meeting.keeper):
        if meeting.address.exists():
            return True
        time.sleep(0.05)
    return False


def _start_keeper(library: Path, programs: Path) -> subprocess.Popen[bytes]:
    # In a group of its own, it is out of reach of the terminal's Ctrl-C.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    keeper = subprocess.Popen(
        module_command("vire.store.embedded.keeper", library, programs),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    assert keeper.stdout
    with keeper.stdout:
        answer = keeper.stdout.read().decode()
    if answer != READY:
        raise VireError(answer or "PostgreSQL did not start.")
    return keeper


def _wait_until_stopped_or_wanted(meeting: Meeting) -> None:
    """So that the folder can be moved or copied as soon as the last command has returned."""
    deadline = time.monotonic() + _LONGEST_STOP
    while meeting.folder.exists() and time.monotonic() < deadline:
        with file_lock(meeting.gate):
            if meeting.has_users() or not is_held(meeting.keeper):
                return
        time.sleep(0.03)
