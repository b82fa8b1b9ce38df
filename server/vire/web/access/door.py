"""Tells from a request's credentials who made it."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from vire.search.scope import OWNER
from vire.store import tokens
from vire.store.database import Database
from vire.studies.admission import COOKIE, Admitted, admit
from vire.web.access.attempts import Attempts
from vire.web.access.cookies import SESSION
from vire.web.access.exposure import Exposure
from vire.web.access.policy import VIEWER
from vire.web.access.reader import STRANGER, NotLoggedIn, Reader

_OPERATOR = Reader("owner", OWNER)

T = TypeVar("T")


class Door:
    def __init__(self, database: Database, exposure: Exposure) -> None:
        self.exposure = exposure
        self.secret = tokens.new_secret()
        """For commands on this machine. It lasts as long as this server."""
        self._database = database
        self._attempts = Attempts()

    async def identify(self, request: Request) -> Reader:
        kind, _, bearer = request.headers.get("authorization", "").partition(" ")
        if kind.lower() == "bearer":
            return await self._bearer(request, bearer.strip())
        if link := request.cookies.get(COOKIE):
            # Withdrawing a link must not turn its holder into the owner.
            if not (admitted := await self.participant(request, link)):
                return STRANGER
            return Reader("participant", admitted.scope, working=admitted.working)
        if not self.exposure.login:
            return _OPERATOR
        session = request.cookies.get(SESSION)
        token = await self._check(request, session, self._session_token) if session else None
        return _holder(token) if token else STRANGER

    async def participant(self, request: Request, link: str) -> Admitted | None:
        return await self._check(request, link, partial(admit, self._database))

    async def log_in(self, request: Request, secret: str) -> tuple[Reader, str]:
        """Also returns the new session's secret."""
        token = await self._token(request, secret)
        return _holder(token), await run_in_threadpool(self._open_session, token)

    async def _bearer(self, request: Request, secret: str) -> Reader:
        if secrets.compare_digest(secret.encode(), self.secret.encode()):
            return _OPERATOR
        return _holder(await self._token(request, secret))

    async def _token(self, request: Request, secret: str) -> tokens.Token:
        if token := await self._check(request, secret, self._own_token):
            return token
        raise NotLoggedIn("This token is wrong, or has been revoked.")

    async def _check(
        self, request: Request, secret: str, look_up: Callable[[str], T | None]
    ) -> T | None:
        client = request.client.host if request.client else ""
        return await run_in_threadpool(self._attempts.check, client, secret, look_up)

    def _own_token(self, secret: str) -> tokens.Token | None:
        with self._database.write() as connection:
            return tokens.use_token(connection, secret)

    def _session_token(self, secret: str) -> tokens.Token | None:
        with self._database.write() as connection:
            return tokens.use_session(connection, secret)

    def _open_session(self, token: tokens.Token) -> str:
        with self._database.write() as connection:
            session = tokens.open_session(connection, token)
        self._attempts.accept(session)
        return session


def login_link(address: str, secret: str) -> str:
    """Browsers keep a fragment to themselves, so it reaches no log and no Referer."""
    return f"{address}/login#{secret}"


def _holder(token: tokens.Token) -> Reader:
    return Reader(token.role, OWNER if token.role == "owner" else VIEWER, token.name)
