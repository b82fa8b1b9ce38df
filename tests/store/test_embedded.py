import shutil
import subprocess
from pathlib import Path

import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import text

from tests.commands import Server, Vire, is_gone, wait_for
from vire.errors import VireError
from vire.settings import Settings
from vire.store.database import open_database


@pytest.fixture
def folder(tmp_path):
    """Below a private folder, as in a home, and with a long and awkward name."""
    tmp_path.chmod(0o700)
    return tmp_path / ("my 100% 'library' " + "é" * 60)


def opened(folder):
    return open_database(Settings(library=folder, database_url=None))


def postgres(folder):
    return psutil.Process(int((folder / "postgres/data/postmaster.pid").read_text().split()[0]))


def test_it_is_shared_private_and_stops_with_its_last_user(folder):
    with opened(folder) as first:
        server = postgres(folder)
        assert Vire(VIRE_LIBRARY=folder).json("status")["videos"] == 0
        assert postgres(folder) == server
        with first.read() as connection:
            assert connection.scalar(text("SHOW listen_addresses")) == ""
        sockets = Path(conninfo_to_dict(first.address)["host"])
        assert sockets.stat().st_mode & 0o077 == folder.stat().st_mode & 0o077 == 0
        assert server.uids().real != 0
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(make_conninfo(first.address, password="wrong"))
    assert is_gone(server)
    assert not sockets.exists()
    assert folder.parent.stat().st_mode & 0o077 == 0


def test_commands_started_at_once_make_one_library(folder):
    vire = Vire(VIRE_LIBRARY=folder)
    commands = [vire.start("status", stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [command.wait() for command in commands] == [0, 0, 0]


def test_a_copied_library_opens_beside_its_original(folder, tmp_path):
    with opened(folder) as original:
        tag = original.tag
    shutil.copytree(folder, tmp_path / "copy")
    with opened(folder), opened(tmp_path / "copy") as copy:
        assert copy.tag == tag
        assert postgres(folder) != postgres(tmp_path / "copy")


def test_it_is_started_again_if_killed_and_stops_when_its_user_is(folder):
    with Server(Vire(VIRE_LIBRARY=folder)) as server:
        killed = postgres(folder)
        killed.kill()
        wait_for(lambda: not killed.is_running())
        wait_for(lambda: server.api.get("/status").status_code == 200, seconds=60)
        restarted = postgres(folder)
        keeper = restarted.parent()
        server.process.kill()
        wait_for(lambda: is_gone(restarted) and is_gone(keeper), seconds=30)


def test_a_server_whose_keeper_was_killed_is_taken_over(folder):
    with opened(folder) as database:
        orphan = postgres(folder)
        orphan.parent().kill()
        wait_for(lambda: Vire(VIRE_LIBRARY=folder)("status") and is_gone(orphan), seconds=60)
        with database.read() as connection:
            assert connection.scalar(text("SELECT count(*) FROM videos")) == 0


def test_a_library_that_others_can_write_to_is_refused(folder):
    (folder / "run").mkdir(parents=True)
    (folder / "run").chmod(0o777)
    with pytest.raises(VireError, match="Other users can write"), opened(folder):
        pass
