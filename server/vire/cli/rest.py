"""The REST API from a command: through the library's running server, or else in this process."""

import asyncio
import http.client
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from vire.errors import VireError
from vire.web.notice import running_server

_API = "/api/v1"
_LARGEST_FILE = 1 << 30

Exchange = Callable[[str, str, str, bytes], tuple[int, bytes]]
"""From method, target, content type and body to the answer's status and body."""


class Api:
    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    def ask(self, method: str, target: str, body: dict[str, Any] | bytes = b"") -> Any:
        """The answer's JSON, if it has any. A refusal is raised with its own sentence."""
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        status, answer = self._exchange(method, _API + target, kind, data)
        if status >= 400:
            raise VireError(json.loads(answer)["detail"])
        return json.loads(answer) if answer else None

    def upload(self, file: Path) -> str:
        """An image or a clip, as an example. Returns its id."""
        return self.ask("POST", "/uploads", content_of(file))["id"]


def content_of(file: Path) -> bytes:
    if file.stat().st_size > _LARGEST_FILE:
        raise VireError(f"{file} is too large.")
    return file.read_bytes()


@contextmanager
def opened_api() -> Iterator[Api]:
    if server := running_server():
        yield Api(partial(_over_http, server))
        return
    from vire.cli.library import opened_library
    from vire.concepts.vocabulary import Vocabulary
    from vire.search.live import LiveSnapshot
    from vire.web.app import create_app

    with opened_library() as (database, _):
        app = create_app(LiveSnapshot(database, Vocabulary))
        yield Api(lambda *request: asyncio.run(_in_process(app, *request)))


def _over_http(server: str, method: str, target: str, kind: str, body: bytes) -> tuple[int, bytes]:
    # Unlike urllib, this never goes through a proxy.
    connection = http.client.HTTPConnection(urlsplit(server).netloc)
    try:
        connection.request(method, target, body, {"Content-Type": kind})
        response = connection.getresponse()
        return response.status, response.read()
    except (OSError, http.client.HTTPException) as error:
        raise VireError(f"The server at {server} did not answer: {error}") from error
    finally:
        connection.close()


async def _in_process(
    app: Any, method: str, target: str, kind: str, body: bytes
) -> tuple[int, bytes]:
    path, _, query = target.partition("?")
    scope = {
        "type": "http",
        "method": method,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(b"host", b"localhost"), (b"content-type", kind.encode())],
    }
    request: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    request.put_nowait({"type": "http.request", "body": body})
    sent: list[dict[str, Any]] = []

    async def send(message: dict[str, Any]) -> None:
        sent.append(message)

    await app(scope, request.get, send)
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)
