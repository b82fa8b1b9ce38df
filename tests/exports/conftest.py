import json

import pytest
from starlette.testclient import TestClient

from tests.cutting_room import enter, write_footage
from vire.concepts.vocabulary import Vocabulary
from vire.search.live import LiveSnapshot
from vire.settings import Settings
from vire.store.database import open_database
from vire.web.app import create_app


class Room:
    """The REST API over the cutting room's footage. Tests may add to it, but not take away."""

    def __init__(self, database, api, folder):
        self.database, self.api, self.folder = database, api, folder
        self.videos, self.shots = {}, {}
        for file in sorted(folder.iterdir()):
            self.enter(file)

    def enter(self, file):
        self.videos[file.name], self.shots[file.name] = enter(self.database, file)
        return file

    def call(self, method, path, **body):
        answer = self.api.request(method, path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def refusal(self, method, path, status=422, **body):
        answer = self.api.request(method, path, content=json.dumps(body) if body else None)
        assert answer.status_code == status, answer.text
        return answer.json()["detail"]

    def collection(self, *clips, name="Selects"):
        """Each clip is a file's name and its shot's number, or the fields of a new clip."""
        made = self.call("POST", "/collections", name=name)["id"]
        wanted = [c if isinstance(c, dict) else {"shot": self.shots[c[0]][c[1]]} for c in clips]
        if wanted:
            self.call("POST", f"/collections/{made}/clips", clips=wanted)
        return made

    def clips(self, collection):
        return self.call("GET", f"/collections/{collection}/clips")["clips"]

    def export(self, format, **fields):
        """The file's text. `notices` has what came with it."""
        answer = self.api.post("/exports", json={"format": format, **fields})
        assert answer.is_success, answer.text
        self.notices = " ".join(json.loads(answer.headers["vire-notices"]))
        return answer.text


@pytest.fixture(scope="session")
def room(new_database, tmp_path_factory):
    folder = write_footage(tmp_path_factory.mktemp("cutting room"))
    with open_database(Settings(database_url=new_database())) as database:
        app = create_app(LiveSnapshot(database, Vocabulary))
        headers = {"Content-Type": "application/json"}
        with TestClient(app, "http://localhost/api/v1", headers=headers) as api:
            yield Room(database, api, folder)
