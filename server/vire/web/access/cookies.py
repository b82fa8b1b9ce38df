"""Cookies that two servers on one host can keep apart."""

from starlette.requests import Request
from starlette.responses import Response

SESSION = "vire_session"


def read_cookie(request: Request, name: str) -> str | None:
    return request.cookies.get(_own(request, name))


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    # A proxy that ends TLS need not say so, but the browser does.
    secure = request.scope.get("scheme") == "https"
    secure = secure or request.headers.get("origin", "").startswith("https://")
    # Strict would log out whoever follows a link to a search from a mail.
    response.set_cookie(
        _own(request, name), value, seconds, secure=secure, httponly=True, samesite="lax"
    )


def clear_cookie(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, name, "", 0)


def _own(request: Request, name: str) -> str:
    """Browsers share a host's cookies among all its ports."""
    _, colon, port = request.headers.get("host", "").rpartition(":")
    return f"{name}_{port}" if colon and port.isascii() and port.isdecimal() else name
