"""`vire search`: the REST search, from a shell."""

import http.client
import json
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from vire.cli.options import JsonOption, LibraryOption
from vire.cli.terminal import clock, plain
from vire.errors import VireError
from vire.web.notice import running_server


def _option(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


def search(
    text: Annotated[list[str] | None, typer.Argument(help="What is seen, said or written.")] = None,
    picture: Annotated[str | None, _option("A description of what is seen.")] = None,
    words: Annotated[str | None, _option('Words, "a phrase", -unwanted.')] = None,
    words_in: Annotated[
        str | None, _option("Where words are.", "all|speech|screen|catalogue")
    ] = None,
    concept: Annotated[
        list[str] | None, _option("Required, or with =0 unwanted.", "NAME[=0|1]")
    ] = None,
    example: Annotated[
        list[str] | None, _option("Like this shot, as in 812:colour,edges.", "SHOT[:FEATURES]")
    ] = None,
    video: Annotated[list[int] | None, _option("Only in this video.", "ID")] = None,
    folder: Annotated[Path | None, _option("Only below this folder.")] = None,
    fusion: Annotated[str | None, _option("How ranks are fused.", "weighted|borda")] = None,
    group_by: Annotated[str | None, _option("One hit for each.", "shot|scene|video")] = None,
    limit: Annotated[int | None, _option("Hits to give: 20, or 100 as JSON.")] = None,
    offset: Annotated[int | None, _option("Hits to skip.")] = None,
    as_json: JsonOption = False,
    library: LibraryOption = None,
) -> None:
    """Search the library. Through its running server, if it has one, this is instant."""
    query = {
        "text": " ".join(text or []) or None,
        "picture": picture,
        "words": words,
        "words_in": words_in,
        "concepts": dict(map(_concept, concept or [])),
        "examples": list(map(_example, example or [])),
        "filters": {"videos": video or None, "folder": folder and str(folder.absolute())},
        "fusion": fusion,
        "group_by": group_by,
        "limit": 20 if limit is None and not as_json else limit,
        "offset": offset,
    }
    query = {name: value for name, value in query.items() if value is not None}
    server = running_server()
    results = json.loads(_ask_server(server, query) if server else _search_here(query))
    if as_json:
        print(json.dumps(results))
    else:
        _print_hits(results["hits"])


def _concept(argument: str) -> tuple[str, int]:
    name, _, value = argument.partition("=")
    if value not in ("", "0", "1"):
        raise typer.BadParameter(f"{argument!r} should be NAME, NAME=1 or NAME=0")
    return name, int(value or 1)


def _example(argument: str) -> dict[str, Any]:
    shot, _, features = argument.partition(":")
    return {"shot": shot, "features": features.split(",")} if features else {"shot": shot}


def _ask_server(server: str, query: dict[str, Any]) -> str:
    # Unlike urllib, this never goes through a proxy.
    connection = http.client.HTTPConnection(urlsplit(server).netloc)
    try:
        headers = {"Content-Type": "application/json"}
        connection.request("POST", "/api/v1/search", json.dumps(query), headers)
        response = connection.getresponse()
        body = response.read().decode()
    except (OSError, http.client.HTTPException) as error:
        raise VireError(f"The server at {server} did not answer: {error}") from error
    finally:
        connection.close()
    if response.status != 200:
        raise VireError(json.loads(body)["detail"])
    return body


def _search_here(fields: dict[str, Any]) -> str:
    from pydantic import ValidationError

    from vire.cli.library import opened_library
    from vire.concepts.vocabulary import Vocabulary
    from vire.errors import describe_invalid
    from vire.search import searching
    from vire.search.live import LiveSnapshot
    from vire.search.query import Query
    from vire.search.scope import OWNER

    try:
        query = Query(**fields)
    except ValidationError as error:
        raise VireError(describe_invalid(error.errors())) from None
    with opened_library() as (database, _):
        return searching.search(LiveSnapshot(database, Vocabulary), query, OWNER).model_dump_json()


def _print_hits(hits: list[dict[str, Any]]) -> None:
    if not hits:
        print("No hits.")
        return
    width = min(50, max(len(hit["video"]["name"]) for hit in hits))
    print(f"{'score':5} {'shot':>8}  {'time':11}  {'video':{width}}  words")
    for hit in hits:
        words = hit["match"]["text"] if hit["match"] else hit["transcript"]
        place = f"{hit['shot']:8}  {clock(hit['play_from'])}  {hit['video']['name']:{width}}"
        print(plain(f"{hit['score']:.3f} {place}  {words[:100]}".replace("\n", " ").rstrip()))
