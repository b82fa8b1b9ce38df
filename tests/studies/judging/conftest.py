import pytest
from fastapi.testclient import TestClient
from sqlalchemy import update

from tests.played_study import PlayedStudy
from tests.search.conftest import MadeUpLibrary
from vire.store.tables.index import videos
from vire.web.app import create_app

DIGEST = b"film"


class Bench:
    """One video of 40 shots of 4 s, shotv1_1 to shotv1_38: its last take has three parts."""

    def __init__(self, database, folder):
        self.database, self.library = database, MadeUpLibrary(database, folder)
        self.video = None
        self.cut([min(n, 37) for n in range(40)])
        address = "http://localhost/api/v1"
        self.api = TestClient(create_app(self.library.live), address, client=("127.0.0.1", 1))

    def cut(self, takes):
        self.video, self.ids = self.library.add(len(takes), "v.mp4", self.video, takes=takes)
        with self.database.write() as connection:
            connection.execute(update(videos).values(digest=DIGEST))

    def start(self, **plan):
        usual = {"topics": ["A boat", "A dog"], "participants": 2, "questionnaire": []}
        self.study = PlayedStudy(self.database, **usual | plan)

    def play(self, seat, work, replies=None):
        """Shots go by their numbers, from 1."""
        own = {topic: ([self.ids[n - 1] for n in shots], s) for topic, (shots, s) in work.items()}
        self.study.play(seat, own, replies)

    def ask(self, method, path, **options):
        return self.api.request(method, self.study.path + path, **options)

    def get(self, path, **parameters):
        return self.ask("GET", path, params=parameters).raise_for_status()

    def judge(self, topic, number, relevant):
        verdict = {"topic": topic, "video": self.video, "time": 4 * number - 2}
        return self.ask("PUT", "/verdict", json=verdict | {"relevant": relevant})

    def send(self, qrels, **parameters):
        return self.ask("POST", "/qrels", content=qrels, params=parameters)

    def report(self):
        return self.get("/report").json()

    def counts(self):
        return {rule["name"]: rule["count"] for rule in self.report()["rules"] if rule["count"]}

    def pool(self, topic):
        """Each shot's verdict, by the number of its first part."""
        shots = self.get("/pool", topic=topic).json()["shots"]
        return {shot["start"] // 4 + 1: shot["relevant"] for shot in shots}


@pytest.fixture
def bench(database, tmp_path):
    made = Bench(database, tmp_path)
    with made.api:
        yield made
