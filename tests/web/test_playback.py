import io
import json

import anyio
import av
import psutil
import pytest

from tests.browser.numbered import write_numbered
from vire.media.streaming.request import Request
from vire.web.conversion import MOST_AT_ONCE, Conversion
from vire.web.routes.playback import _MEDIA_TYPES


def fetch(server, name, what, **options):
    return server.api.get(f"/videos/{server.video(name)['id']}/{what}", **options)


def test_the_original_is_served_in_ranges(sample_server, sample_folder):
    response = fetch(sample_server, "shapes.mp4", "file", headers={"Range": "bytes=10-99"})
    assert (response.status_code, response.headers["content-type"]) == (206, "video/mp4")
    assert response.content == (sample_folder / "shapes.mp4").read_bytes()[10:100]
    assert fetch(sample_server, "circle.png", "file").headers["content-type"] == "image/png"


def test_no_file_is_given_a_type_that_a_browser_would_run():
    for media_type in _MEDIA_TYPES.values():
        assert not any(word in media_type for word in ("text", "xml", "script", "pdf"))


def test_playback_tells_what_needs_converting(sample_server):
    assert fetch(sample_server, "shapes.mp4", "playback").json()["type"].startswith("video/mp4;")
    assert fetch(sample_server, "old.avi", "playback").json() == {"type": None}


def test_a_stream_holds_the_rest_of_the_video(sample_server):
    response = fetch(sample_server, "old.avi", "stream", params={"start": 3})
    assert response.headers["content-type"] == 'video/mp4; codecs="avc1.42C020"'
    with av.open(io.BytesIO(response.content)) as container:
        assert len(list(container.decode(video=0))) == 25


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"start": 99}, "ends at 4.000"),
        ({"start": -1}, "start"),
        ({"start": "nan"}, "start"),
        ({"track": "left"}, "track"),
        ({"track": "1"}, "no sound track 1"),
        ({"speed": 2}, "unknown field"),
    ],
)
def test_a_stream_that_cannot_be_made_is_refused_with_the_cause(sample_server, asked, cause):
    response = fetch(sample_server, "old.avi", "stream", params=asked)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


@pytest.mark.parametrize("what", ["file", "playback", "stream"])
def test_an_unknown_video_is_not_found(sample_server, what):
    assert sample_server.api.get(f"/videos/999999/{what}").status_code == 404


class StalledClient:
    """Takes the start of an answer, and no more until it leaves."""

    def __init__(self):
        self.messages, self.answered, self.left = [], anyio.Event(), anyio.Event()

    async def ask(self, path):
        conversion = Conversion(path, Request("video", 0, 3600))
        await conversion({"type": "http"}, self._receive, self._send)

    async def _receive(self):
        await self.left.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message):
        self.messages.append(message)
        if message.get("body"):
            self.answered.set()
        if message.get("more_body"):
            await anyio.sleep_forever()


def converters():
    children = psutil.Process().children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "vire.media.streaming" in child.cmdline()]


def test_conversions_are_limited_and_end_with_their_clients(tmp_path):
    path = write_numbered(tmp_path / "a.avi", "mpeg4", seconds=1)

    async def scenario():
        async with anyio.create_task_group() as tasks:

            async def connect(count):
                clients = [StalledClient() for _ in range(count)]
                for client in clients:
                    tasks.start_soon(client.ask, path)
                for client in clients:
                    await client.answered.wait()
                return clients

            watching = await connect(MOST_AT_ONCE)
            assert len(converters()) == MOST_AT_ONCE
            [refused] = await connect(1)
            assert refused.messages[0]["status"] == 503
            assert "close another player" in json.loads(refused.messages[1]["body"])["detail"]
            watching[0].left.set()
            [admitted] = await connect(1)
            assert admitted.messages[0]["status"] == 200
            for client in (*watching, admitted):
                client.left.set()

    anyio.run(scenario)
    assert converters() == []
