import pytest
from fastapi.testclient import TestClient

from tests.search.conftest import MadeUpLibrary
from vire.store.tokens import add_token
from vire.studies.admission import COOKIE, Admitted
from vire.web.access import door
from vire.web.access.exposure import Exposure
from vire.web.app import create_app


class Site:
    """One library's application in this process, and clients with each kind of credential."""

    def __init__(self, library, links, login=True):
        self.library, self.links = library, links
        self.app = create_app(library.live, exposure=Exposure(demands_login=login))

    def client(self, address="192.0.2.1", url="http://localhost", **options):
        return TestClient(self.app, url, client=(address, 1), follow_redirects=False, **options)

    def token(self, role, name=None):
        with self.library.database.write() as connection:
            return add_token(connection, name or role, role)[1]

    def holder(self, role, name=None):
        return self.client(headers={"Authorization": f"Bearer {self.token(role, name)}"})

    def participant(self, scope, working=True):
        link = f"link{len(self.links)}"
        self.links[link] = Admitted(1, scope, working)
        return self.client(cookies={COOKIE: link})


@pytest.fixture
def links(monkeypatch):
    """Personal links with any scope, also those that no study's plan would give."""
    links = {}
    monkeypatch.setattr(door, "admit", lambda _, link: links.get(link))
    return links


@pytest.fixture
def library(database, tmp_path):
    return MadeUpLibrary(database, tmp_path)


@pytest.fixture
def site(library, links):
    return Site(library, links)


@pytest.fixture
def loopback_site(library, links):
    return Site(library, links, login=False)
