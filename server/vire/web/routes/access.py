"""Logging in and out, and the tokens that it takes."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import BaseModel, Field, StringConstraints

from vire.forms import RANDOM_ID, form
from vire.search.query import Strict
from vire.search.scope import Role
from vire.store import tokens
from vire.store.notice import proof
from vire.store.tokens import SESSION_LIFE, Token, TokenRole
from vire.studies.admission import COOKIE
from vire.web.access.cookies import SESSION, set_session
from vire.web.access.door import Door, login_link
from vire.web.access.reader import Reader
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters

router = APIRouter(tags=["access"])

_NAME = form(
    r"^[^\x00-\x1f\x7f-\x9f/.][^\x00-\x1f\x7f-\x9f/]*$",
    "be one line without slashes, neither empty nor beginning with a dot",
)


async def _door(request: Request) -> Door:
    return request.app.state.door


OwnDoor = Annotated[Door, Depends(_door)]


class Me(BaseModel):
    role: Role | None
    name: str | None = Field(description="Of the token in use.")
    login: bool = Field(description="Whether this server needs one.")
    addresses: list[str] = Field(description="Where other machines reach it. For owners only.")


class Credential(Strict):
    token: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]


class NewToken(Strict):
    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=100, pattern=_NAME)]
    role: TokenRole = "viewer"


class Issued(BaseModel):
    name: str
    role: TokenRole
    token: str = Field(description="For `Authorization: Bearer`. It is not shown again.")
    link: str | None = Field(description="Logs a browser in. Null if the server needs no log-in.")


class Tokens(BaseModel):
    tokens: list[Token]


class Challenge(Parameters):
    challenge: str = Field(pattern=RANDOM_ID)


@router.get("/me", dependencies=NO_PARAMETERS)
def me(request: Request, door: OwnDoor) -> Me:
    """Whom the server takes you for."""
    return _described(request.user, door)


@router.post("/login", dependencies=NO_PARAMETERS)
async def log_in(given: Credential, request: Request, response: Response, door: OwnDoor) -> Me:
    """Trade a token for a session cookie. An address may try 10 wrong ones a minute."""
    reader, session = await door.log_in(request, given.token)
    set_session(request, response, session, int(SESSION_LIFE.total_seconds()))
    response.delete_cookie(COOKIE)
    return _described(reader, door)


@router.post("/logout", status_code=204, dependencies=NO_PARAMETERS)
def log_out(request: Request, response: Response, library: OpenLibrary) -> None:
    """End this browser's session. A participant needs their personal link to come back."""
    if session := request.cookies.get(SESSION):
        with library.database.write() as connection:
            tokens.close_session(connection, session)
    for name in (SESSION, COOKIE):
        response.delete_cookie(name)


@router.get("/access/tokens", dependencies=NO_PARAMETERS)
def all_tokens(library: OpenLibrary) -> Tokens:
    with library.database.read() as connection:
        return Tokens(tokens=tokens.list_tokens(connection))


@router.post("/access/tokens", status_code=201, dependencies=NO_PARAMETERS)
def add_token(new: NewToken, library: OpenLibrary, door: OwnDoor) -> Issued:
    """For one person or one script. Owners change the library; viewers search it."""
    with library.database.write() as connection:
        token, secret = tokens.add_token(connection, new.name, new.role)
    exposure = door.exposure
    address = next(iter(exposure.addresses()), exposure.url)
    link = login_link(address, secret) if exposure.login else None
    return Issued(name=token.name, role=token.role, token=secret, link=link)


@router.delete("/access/tokens/{name}", status_code=204, dependencies=NO_PARAMETERS)
def revoke_token(name: Annotated[str, Path(pattern=_NAME)], library: OpenLibrary) -> None:
    """At once and on every server, for the browsers that logged in with it too."""
    with library.database.write() as connection:
        tokens.revoke_token(connection, name)


@router.get("/access/proof", include_in_schema=False)
async def prove(asked: Annotated[Challenge, Query()], request: Request, door: OwnDoor) -> str:
    """Shows a command that this is the server whose notice it has read."""
    return proof(door.secret, asked.challenge, request.scope["server"])


def _described(reader: Reader, door: Door) -> Me:
    addresses = door.exposure.addresses() if reader.role == "owner" else []
    return Me(role=reader.role, name=reader.name, login=door.exposure.login, addresses=addresses)
