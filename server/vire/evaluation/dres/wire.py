"""One HTTP exchange with the address that the user gave, and with no other."""

import json
import logging
import re
import time
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, quote_plus

from vire.errors import VireError

if TYPE_CHECKING:
    import httpx2

PATIENCE = 5.0
"""Seconds for a connection, and then for the reply."""
_LARGEST_REPLY = 4 << 20
_GATEWAY_ERRORS = (502, 504)
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class DresError(VireError):
    """DRES did not do what was asked."""


class Unanswered(DresError):
    """The request went out, so it may have taken effect."""


def checked_address(typed: str) -> str:
    """Without the end that comes with an address copied from a browser or from the API's docs."""
    import httpx2

    try:
        url = httpx2.URL(typed.strip())
        port_exists = url.port is None or 0 < url.port < 1 << 16
        usable = url.scheme in ("http", "https") and url.host and port_exists
    except (httpx2.InvalidURL, UnicodeError):
        usable = False
    if not usable:
        raise VireError("The address of DRES is http:// or https://, then its host and any port.")
    if url.userinfo or url.query or url.fragment:
        raise VireError("Give the address of DRES alone, without a user, a password, ? or #.")
    path = url.raw_path.decode().rstrip("/?").removesuffix("/login").removesuffix("/api/v2")
    return f"{url.scheme}://{url.netloc.decode()}{path}"


def exchange(method: str, url: str, token: str | None, body: Any = None) -> tuple[int, Any]:
    """The status, and the reply's JSON (None if it is not that) without the token in any text."""
    import httpx2

    request = httpx2.Request(
        method,
        url,
        params={"session": token} if token else None,
        json=body,
        headers={"Accept": "application/json", "Accept-Encoding": "identity"},
        extensions={"timeout": httpx2.Timeout(PATIENCE).as_dict()},
    )
    # The library's own errors may quote the request or the reply, and are left behind.
    try:
        status, content = _send(request)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout, UnicodeError) as error:
        untrusted = "certificate" in str(error).lower()
        cause = "its certificate is not trusted" if untrusted else "check the address and network"
        raise DresError(f"DRES cannot be reached: {cause}.") from None
    except httpx2.TimeoutException:
        raise Unanswered("DRES did not answer in time.") from None
    except httpx2.TransportError:
        raise Unanswered("The connection to DRES broke.") from None
    if 300 <= status < 400:
        raise DresError("That address redirects to another. Give the final one, often https://.")
    if status in _GATEWAY_ERRORS:
        raise Unanswered(f"The gateway in front of DRES answered with error {status}.")
    try:
        return status, _cleaned(json.loads(content), token)
    except (ValueError, RecursionError):
        return status, None


def _send(request: "httpx2.Request") -> tuple[int, bytes]:
    response, content = _transport().handle_request(request), bytearray()
    deadline = time.monotonic() + PATIENCE
    try:
        for piece in response.iter_raw():
            content += piece
            if len(content) > _LARGEST_REPLY or time.monotonic() > deadline:
                raise Unanswered("The reply from DRES was too long or too slow.")
    finally:
        response.close()
    return response.status_code, bytes(content)


@cache
def _transport() -> "httpx2.HTTPTransport":
    """Unlike a client, it logs no URL, keeps no cookie, and follows no redirect or proxy."""
    import httpx2

    # At debug level, the headers of replies are logged, and a log-in's hold the token.
    logging.getLogger("httpcore2.http11").setLevel(logging.INFO)
    return httpx2.HTTPTransport()


def _cleaned(value: Any, token: str | None) -> Any:
    if isinstance(value, dict):
        return {name: _cleaned(each, token) for name, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, token) for each in value]
    if not isinstance(value, str):
        return value
    for spelling in (token, quote(token), quote_plus(token)) if token else ():
        value = value.replace(spelling, "…")
    return _UNSTORABLE.sub("\ufffd", value)
