import os
import signal
import uuid
from collections import defaultdict
from pathlib import Path

import psycopg
import pytest
from hypothesis import settings
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from tests.commands import Server, Vire
from tests.outside import outside_server, system_programs
from tests.sample_library import write_sample_folder
from vire.settings import load_settings
from vire.store.database import open_database

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

# In a background job Ctrl-C is ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files that share a server run last. It costs time and memory until the session ends."""
    turns = defaultdict(int)
    for turn, server in enumerate(("awkward_server", "sample_server"), 1):
        turns |= {item.path: turn for item in items if server in item.fixturenames}
    items.sort(key=lambda item: turns[item.path])


@pytest.fixture(scope="session")
def data():
    """The sample footage, which is not part of the repository."""
    if not DATA.is_dir():
        pytest.skip("needs ../shared/data")
    return DATA


@pytest.fixture(scope="session", autouse=True)
def _keep_off_the_users_library(tmp_path_factory):
    for name in ("VIRE_DATABASE_URL", "VIRE_ROOTS", "VIRE_PICTURE_MODEL", "VIRE_SPEECH_MODEL"):
        os.environ.pop(name, None)
    os.environ["VIRE_LIBRARY"] = str(tmp_path_factory.mktemp("library"))
    # Servers would wait for every file that a test has just made.
    os.environ["VIRE_SETTLE_SECONDS"] = "0"


def maintain(address, statement):
    with psycopg.connect(make_conninfo(address, dbname="template1"), autocommit=True) as connection:
        connection.execute(statement)


@pytest.fixture(scope="session")
def new_database():
    """Makes an empty, migrated database on one real server, and returns its address."""
    with open_database(load_settings()) as template:
        template.engine.dispose()

        def make():
            name = f"test_{uuid.uuid4().hex}"
            maintain(template.address, f"CREATE DATABASE {name} TEMPLATE postgres")
            return make_conninfo(template.address, dbname=name)

        yield make


@pytest.fixture(scope="session")
def outside():
    """A server that is not VIRE's own."""
    if not (programs := system_programs()):
        pytest.skip("needs the PostgreSQL package of Debian or Ubuntu")
    with outside_server(programs) as server:
        yield server


@pytest.fixture
def database(new_database, monkeypatch):
    """An empty library, which commands started by the test use too."""
    address = new_database()
    monkeypatch.setenv("VIRE_DATABASE_URL", address)
    with open_database(load_settings()) as opened:
        yield opened
    maintain(address, f"DROP DATABASE {conninfo_to_dict(address)['dbname']} WITH (FORCE)")


@pytest.fixture
def vire(database):
    """Runs commands on the test's library."""
    return Vire()


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    return write_sample_folder(tmp_path_factory.mktemp("samples"))


@pytest.fixture(scope="session")
def sample_server(new_database, sample_folder):
    """`vire serve` on the generated samples, pictures indexed. Tests must not change it."""
    with Server(
        Vire(VIRE_DATABASE_URL=new_database()), sample_folder, "--stages=picture"
    ) as server:
        server.wait_until_indexed()
        yield server
