"""The child processes that open media for playback, so that the server never decodes."""

import json
import subprocess
import threading
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import IO, cast

import anyio
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from vire.errors import VireError
from vire.media.streaming.request import Request
from vire.processes import start_child, stop_child
from vire.web.errors import error_response

MOST_AT_ONCE = 4

_CHILD = "vire.media.streaming"
_CHUNK = 1 << 18
_LONGEST_PROBE = 30.0
# A seek asks for its conversion just before the end of the previous one is noticed.
_WAIT_FOR_TURN = 2.0

_conversions = anyio.Semaphore(MOST_AT_ONCE)
_probes = threading.Semaphore(MOST_AT_ONCE)


@lru_cache(maxsize=4096)
def probe(file: Path, video_id: int) -> str | None:
    """The file's type for `canPlayType`. The id tells apart contents that had the same path."""
    with _probes:
        child = start_child(_CHILD, "probe", file, stdout=subprocess.PIPE)
        deadline = threading.Timer(_LONGEST_PROBE, child.kill)
        deadline.start()
        try:
            return _announced_type(cast(IO[bytes], child.stdout).readline())
        finally:
            deadline.cancel()
            stop_child(child)


def _announced_type(line: bytes) -> str | None:
    header = json.loads(line) if line.endswith(b"\n") else {"error": "its decoder stopped"}
    if "error" in header:
        raise VireError(f"This file cannot be played: {header['error']}.")
    return header["type"]


class Conversion(Response):
    """Converts only as fast as the client reads, and stops when the client goes away."""

    def __init__(self, file: Path, request: Request) -> None:
        super().__init__()
        self._arguments = file, json.dumps(asdict(request))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with anyio.create_task_group() as tasks:

            async def cancel_on_disconnect() -> None:
                while (await receive())["type"] != "http.disconnect":
                    pass
                tasks.cancel_scope.cancel()

            tasks.start_soon(cancel_on_disconnect)
            if refusal := await self._take_turn(send):
                await refusal(scope, receive, send)
            tasks.cancel_scope.cancel()

    async def _take_turn(self, send: Send) -> Response | None:
        with anyio.move_on_after(_WAIT_FOR_TURN) as waiting:
            await _conversions.acquire()
        if waiting.cancelled_caught:
            busy = f"{MOST_AT_ONCE} videos are being converted already; close another player."
            return error_response(503, busy)
        try:
            await self._convert(send)
        except VireError as error:
            return error_response(422, str(error))
        finally:
            _conversions.release()
        return None

    async def _convert(self, send: Send) -> None:
        child = start_child(_CHILD, "convert", *self._arguments, stdout=subprocess.PIPE, bufsize=0)
        output = cast(IO[bytes], child.stdout)
        try:
            line = await anyio.to_thread.run_sync(output.readline, abandon_on_cancel=True)
            media_type = _announced_type(line) or ""
            headers = [(b"content-type", media_type.encode()), (b"cache-control", b"no-store")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while body := await anyio.to_thread.run_sync(
                output.read, _CHUNK, abandon_on_cancel=True
            ):
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            stop_child(child)
