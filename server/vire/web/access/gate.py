"""Holds every request to the policy, before its body is read."""

from functools import partial
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import iter_route_contexts
from starlette.datastructures import MutableHeaders
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vire.errors import Forbidden, NotFound, VireError
from vire.store.database import DISCONNECTED
from vire.studies.admission import COOKIE
from vire.web.access.door import Door
from vire.web.access.policy import PERSONAL_LINK, RULES, allows
from vire.web.access.reader import NotLoggedIn, Reader, check_video
from vire.web.errors import respond

_LONGEST_ID = 19


class Gate:
    def __init__(self, app: ASGIApp, api: FastAPI) -> None:
        self._app = app
        self._door: Door = api.state.door
        self._routes = list(iter_route_contexts(api.routes))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The client's own files are the same in every installation.
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            scope["user"] = await self._door.identify(request)
            await self._check(request)
        except (VireError, *DISCONNECTED) as error:
            refusal = _detour(request, error) or await respond(request, error)
            return await refusal(scope, receive, send)
        return await self._app(scope, receive, partial(_send_privately, request.user, send))

    async def _check(self, request: Request) -> None:
        reader: Reader = request.user
        if reader.role == "owner":
            return
        method = "GET" if request.method == "HEAD" else request.method
        template, parameters = self._route({**request.scope, "method": method})
        if not allows(reader, method, template):
            raise _refusal(request, f"{method} {template}")
        if template == PERSONAL_LINK:
            # Only so that it counts as an attempt.
            await self._door.participant(request, parameters["token"])
        if "video_id" in parameters and reader.scope.videos is not None:
            check_video(reader.scope, _number(parameters["video_id"]))

    def _route(self, scope: Scope) -> tuple[str, dict[str, str]]:
        """As the router will choose it: /videos/{id} must not open a later /videos/purge."""
        for route in self._routes:
            match, found = route.matches(scope)
            if match == Match.FULL:
                return route.path or "", found["path_params"]
        return "", {}


def _number(text: str) -> int:
    """Routes would also read +3 and 3.0 as 3."""
    if text.isascii() and text.isdecimal() and len(text) <= _LONGEST_ID:
        return int(text)
    raise NotFound("There is no such video.")


def _refusal(request: Request, route: str) -> VireError:
    reader: Reader = request.user
    if reader.role is None and COOKIE in request.cookies:
        return NotLoggedIn("This personal link is no longer valid; ask for a new one.")
    if reader.role is None:
        return NotLoggedIn("Log in at /login, or send the header Authorization: Bearer TOKEN.")
    if reader.role == "viewer":
        return Forbidden("Only the library's owner may do this.")
    at_work = Reader(reader.role, reader.scope, working=True)
    if route in RULES and RULES[route](at_work):
        return Forbidden("This is available only while a topic's time is running.")
    return Forbidden("This is not available in the study.")


def _detour(request: Request, error: Exception) -> Response | None:
    """Somebody who asks for a page is led to one that they may see."""
    path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
    if path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return None
    if isinstance(error, NotLoggedIn) and "user" in request.scope:
        wanted = f"{path}?{query}" if query else path
        # A mistyped personal link is nearly a secret, and must not go into another address.
        is_kept = wanted != "/" and not path.startswith("/study/")
        return RedirectResponse(
            f"/login?{urlencode({'next': wanted})}" if is_kept else "/login", 303
        )
    return RedirectResponse("/", 303) if isinstance(error, Forbidden) else None


async def _send_privately(reader: Reader, send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        # What one variant shows, the next may hide.
        if reader.role == "participant" or "cache-control" not in headers:
            headers["Cache-Control"] = "no-store"
    await send(message)
