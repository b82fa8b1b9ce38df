"""`vire access`: the tokens with which people and scripts log in."""

import json
from datetime import datetime
from typing import Annotated, Literal
from urllib.parse import quote

import typer

from vire.cli.options import JsonOption, LibraryOption
from vire.cli.rest import opened_api
from vire.cli.terminal import plain
from vire.errors import VireError

access = typer.Typer(no_args_is_help=True, help="Make, list and revoke tokens for logging in.")

_TOKENS = "/access/tokens"

Name = Annotated[str, typer.Argument(help="Of the person or the script that has it.")]


@access.command("list")
def list_tokens(as_json: JsonOption = False, library: LibraryOption = None) -> None:
    """Show each token's name and role, and when it was last used."""
    with opened_api() as api:
        listed = api.ask("GET", _TOKENS)
    if as_json:
        print(json.dumps(listed))
        return
    if not listed["tokens"]:
        print("There are no tokens; `vire access add NAME` makes one.")
        return
    print(f"{'role':8}{'made':18}{'last used':18}name")
    for token in listed["tokens"]:
        made, used = _local(token["created"]), _local(token["used"])
        print(f"{token['role']:8}{made:18}{used:18}{plain(token['name'])}")


@access.command()
def add(
    name: Name,
    role: Annotated[
        Literal["viewer", "owner"], typer.Option(help="Viewers search; owners change the library.")
    ] = "viewer",
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Make a token, and a link that logs in with it. They are shown only this once."""
    _check(name)
    with opened_api() as api:
        issued = api.ask("POST", _TOKENS, {"name": name, "role": role})
    if as_json:
        print(json.dumps(issued))
        return
    print(f"Made {plain(issued['name'])}, with the role {role}. This is not shown again.")
    print(f"Token: {issued['token']}")
    if issued["link"]:
        print(f"Link:  {issued['link']}")


@access.command()
def revoke(name: Name, library: LibraryOption = None) -> None:
    """End a token at once, and log out the browsers that used it."""
    _check(name)
    with opened_api() as api:
        api.ask("DELETE", f"{_TOKENS}/{quote(name, safe='', errors='replace')}")
    print(f"Revoked {plain(name)}.")


def _check(name: str) -> None:
    if not name.strip() or "/" in name or name.startswith("."):
        raise VireError("A token's name cannot be empty, hold a slash or begin with a dot.")


def _local(moment: str | None) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}" if moment else "never"
