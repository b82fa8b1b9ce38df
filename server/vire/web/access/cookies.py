"""Cookies. Browsers share a host's among all its ports, so on the wire each name has its port."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SESSION = "vire_session"

_PORT = re.compile(r":([0-9]{1,5})$")


def set_session(request: Request, response: Response, secret: str, seconds: int) -> None:
    # A proxy that ends TLS need not say so, but the browser does.
    secure = request.scope["scheme"] == "https"
    secure = secure or request.headers.get("origin", "").startswith("https://")
    # Strict would log out whoever follows a link to a search from a mail.
    response.set_cookie(SESSION, secret, seconds, secure=secure, httponly=True, samesite="lax")


class CookiesByPort:
    """Routes read and set the plain names."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        port = scope["type"] == "http" and _PORT.search(Headers(scope=scope).get("host", ""))
        if not port:
            return await self._app(scope, receive, send)
        suffix = f"_{port[1]}="
        headers = MutableHeaders(scope=scope)
        cookies = "; ".join(headers.getlist("cookie")).split(";")
        own = [each.replace(suffix, "=", 1) for each in cookies if suffix in each]
        headers["cookie"] = ";".join(own)

        async def send_renamed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    (name, value.replace(b"=", suffix.encode(), 1))
                    if name == b"set-cookie"
                    else (name, value)
                    for name, value in message["headers"]
                ]
            await send(message)

        return await self._app(scope, receive, send_renamed)
