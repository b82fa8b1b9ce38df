"""Keeps other web sites away, and requests within their size."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vire.web.errors import error_response

_USUAL_LARGEST_BODY = 2 << 20

_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_FROM_PROXIES = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_RESPONSE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; media-src 'self' blob:; "
    "img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, login: bool) -> None:
        self._app = app
        self._login = login

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_RESPONSE_HEADERS)
                headers.setdefault("Referrer-Policy", "same-origin")
            await send(message)

        refusal = _refusal(scope, self._login)
        app = error_response(403, refusal) if refusal else self._app
        return await app(scope, _limited(scope, receive), send_with_headers)


def _refusal(scope: Scope, login: bool) -> str | None:
    headers = Headers(scope=scope)
    # A foreign name that resolves to this machine is how DNS rebinding reads local servers.
    # With a log-in it gains nothing, as browsers keep cookies by name.
    if not login and not _LOOPBACK.fullmatch(headers.get("host", "")):
        return "Without --login this server answers only to localhost; the Host header is another."
    if not login and any(name in headers for name in _FROM_PROXIES):
        return "Behind a proxy, this server must be started with --public-url or --login."
    # Images and media are requested without an Origin. Links to the pages are welcome.
    foreign_page = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if _has_foreign_origin(scope, headers) or (foreign_page and scope["path"].startswith("/api/")):
        return "Requests from other web sites are refused."
    return None


def _has_foreign_origin(scope: Scope, headers: Headers) -> bool:
    # The browser's own word holds where a proxy has changed the Host header.
    if "origin" not in headers or headers.get("sec-fetch-site") == "same-origin":
        return False
    own = (f"{scheme}://{headers.get('host', '')}".lower() for scheme in (scope["scheme"], "https"))
    return headers["origin"].lower() not in own


def allow_body(scope: Scope, largest: int) -> None:
    """Set this request's limit, and refuse it at once if it says that it is larger."""
    scope["largest_body"] = largest
    stated = Headers(scope=scope).get("content-length", "")
    _check_size(scope, int(stated) if stated.isdecimal() else 0)


def _limited(scope: Scope, receive: Receive) -> Receive:
    received = 0

    async def limited() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        _check_size(scope, received)
        return message

    return limited


def _check_size(scope: Scope, size: int) -> None:
    if size > (largest := scope.get("largest_body", _USUAL_LARGEST_BODY)):
        raise HTTPException(413, f"This request may hold at most {largest >> 20} MiB.")
