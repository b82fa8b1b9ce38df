"""Tokens, and the sessions of browsers that logged in with them."""

import hashlib
import secrets
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ColumnElement, Connection, Select, bindparam, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from vire.errors import NotFound, VireError
from vire.store.tables.access import sessions, tokens

SESSION_LIFE = timedelta(days=30)
_RECENTLY = timedelta(minutes=5)

TokenRole = Literal["owner", "viewer"]


@dataclass(frozen=True)
class Token:
    id: int
    name: str
    role: TokenRole
    created: datetime
    used: datetime | None
    """To within five minutes."""


_TOKEN = [tokens.c[field.name] for field in fields(Token)]


def new_secret() -> str:
    """Letters and digits only, so that a double click takes all of it."""
    return f"vire_{secrets.token_hex(20)}"


def digest(secret: str) -> bytes:
    """Secrets are 160 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def add_token(connection: Connection, name: str, role: TokenRole) -> tuple[Token, str]:
    """Also returns its secret, which cannot be had again."""
    if added := _added(connection, name, role):
        return added
    raise VireError(f"There is a token called {name!r} already; revoke it, or choose another name.")


def first_token(connection: Connection) -> str | None:
    """The secret of a new owner's token, if the library has no owner."""
    if connection.scalar(select(tokens.c.id).where(tokens.c.role == "owner").limit(1)):
        return None
    added = _added(connection, "owner", "owner")
    return added[1] if added else None


def _added(connection: Connection, name: str, role: TokenRole) -> tuple[Token, str] | None:
    secret = new_secret()
    new = insert(tokens).values(name=name, role=role, digest=digest(secret))
    row = connection.execute(new.on_conflict_do_nothing().returning(*_TOKEN)).first()
    return (Token(*row), secret) if row else None


def list_tokens(connection: Connection) -> list[Token]:
    return [Token(*row) for row in connection.execute(select(*_TOKEN).order_by(tokens.c.id))]


def revoke_token(connection: Connection, name: str) -> None:
    """Its sessions end with it."""
    if not connection.execute(delete(tokens).where(tokens.c.name == name)).rowcount:
        raise NotFound("There is no token of that name.")


def _using(which: ColumnElement[bool]) -> Select:
    """One statement, which seldom writes."""
    stale = tokens.c.used.is_(None) | (tokens.c.used < func.now() - _RECENTLY)
    noted = update(tokens).where(which, stale).values(used=func.now()).cte()
    return select(*_TOKEN).where(which).add_cte(noted)


# Built once, as every request runs one of them.
_LIVE = (sessions.c.digest == bindparam("given")) & (sessions.c.expires > func.now())
_USE_SESSION = _using(tokens.c.id == select(sessions.c.token_id).where(_LIVE).scalar_subquery())
_USE_TOKEN = _using(tokens.c.digest == bindparam("given"))


def use_token(connection: Connection, secret: str) -> Token | None:
    return _use(connection, _USE_TOKEN, secret)


def use_session(connection: Connection, secret: str) -> Token | None:
    return _use(connection, _USE_SESSION, secret)


def _use(connection: Connection, statement: Select, secret: str) -> Token | None:
    row = connection.execute(statement, {"given": digest(secret)}).first()
    return Token(*row) if row else None


def open_session(connection: Connection, token: Token) -> str:
    connection.execute(delete(sessions).where(sessions.c.expires <= func.now()))
    secret, expires = new_secret(), func.now() + SESSION_LIFE
    connection.execute(
        insert(sessions).values(digest=digest(secret), token_id=token.id, expires=expires)
    )
    return secret


def close_session(connection: Connection, secret: str) -> None:
    connection.execute(delete(sessions).where(sessions.c.digest == digest(secret)))
