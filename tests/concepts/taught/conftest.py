import uuid

import numpy as np
import pytest
from fastapi.testclient import TestClient
from sqlalchemy import update

from tests.search.conftest import MadeUpLibrary
from vire.analysis import meaning
from vire.analysis.sound.features.rows import WIDTH
from vire.search.features import COLOUR, EDGES, MEANING, MOTION, SOUND
from vire.settings import Settings
from vire.store.database import open_database
from vire.store.generations import mark_changed, remove_videos
from vire.store.tables.index import videos
from vire.web.app import create_app

_WIDTHS = {COLOUR: 32, EDGES: 16, MOTION: 5, SOUND: WIDTH}


def _pattern(kinds, width):
    """The same for a letter in every library; "." has none."""
    own = [np.random.default_rng(ord(kind)).normal(size=width) * (kind != ".") for kind in kinds]
    return np.array(own)


class Classroom(MadeUpLibrary):
    """Shots that look or sound alike where they are given the same letter."""

    def __init__(self, database, folder):
        super().__init__(database, folder)
        self.api = TestClient(create_app(self.live), base_url="http://localhost/api/v1")

    def film(self, looks, sounds=None, content=None, **options):
        """Returns its id and its shots' ids. Videos of one `content` are the same file."""
        sounds = sounds or "." * len(looks)
        given = {}
        for feature, width in _WIDTHS.items():
            pattern = _pattern(sounds if feature == SOUND else looks, width)
            noise = self.random.normal(size=pattern.shape) * np.where(pattern, 10, 30)
            given[feature] = np.clip(128 + 30 * pattern + noise, 1, 255)
        own = _pattern(looks, 768)
        noise = self.random.normal(size=own.shape) * np.where(own, 0.5, 1.1)
        given[MEANING] = meaning.encode(meaning.unit(_pattern("*", 768) + own + noise))
        video, shots = self.add(len(looks), given=given | options.pop("given", {}), **options)
        with self.database.write() as connection:
            digest = (content or uuid.uuid4().hex).encode()
            connection.execute(update(videos).where(videos.c.id == video).values(digest=digest))
            mark_changed(connection, video)
        return video, shots

    def remove(self, video):
        with self.database.write() as connection:
            remove_videos(connection, [video])

    def teach(self, name, examples=(), counter_examples=(), status=201, **fields):
        body = {"name": name, **_verdicts(examples, counter_examples), **fields}
        return _answer(self.api.post("/concepts", json=body), status)

    def change(self, known_as, examples=(), counter_examples=(), status=200, **fields):
        body = _verdicts(examples, counter_examples) | fields
        return _answer(self.api.patch(f"/concepts/{known_as}", json=body), status)

    def show(self, name, status=200):
        return _answer(self.api.get(f"/concepts/{name}"), status)

    def bring(self, content, status=201, **parameters):
        return _answer(
            self.api.post("/concepts/import", content=content, params=parameters), status
        )

    def having(self, name):
        """The shots that a search may filter for."""
        wanted = {name: 1}
        return set(self.found(concepts=wanted, filters={"concepts": wanted}, limit=1000))


def _verdicts(examples, counter_examples):
    return {
        "examples": [{"shot": shot} for shot in examples],
        "counter_examples": [{"shot": shot} for shot in counter_examples],
    }


def _answer(response, status):
    assert response.status_code == status, response.text
    return response.json()["detail"] if status >= 400 else response.json()


@pytest.fixture
def room(database, tmp_path):
    return Classroom(database, tmp_path)


@pytest.fixture
def other_room(new_database, tmp_path):
    with open_database(Settings(database_url=new_database())) as database:
        yield Classroom(database, tmp_path)
