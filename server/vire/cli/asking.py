"""Putting a query to the library's running server, or else to the library itself."""

import http.client
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO
from urllib.parse import urlsplit

from vire.cli.queries import Fields
from vire.errors import VireError
from vire.web.notice import running_server


def answer(fields: Fields, example_files: Sequence[Fields] = ()) -> Fields:
    """The results, as REST gives them. Each example file names its `file`, and may name more."""
    server = running_server()
    if not server:
        return _search_here(fields, example_files)

    def upload(file: Path) -> str:
        with file.open("rb") as stream:
            size = {"Content-Length": str(file.stat().st_size)}
            return _post(server, "/uploads", stream, size)["id"]

    body = json.dumps(_with_uploads(fields, example_files, upload))
    return _post(server, "/search", body, {"Content-Type": "application/json"})


def _with_uploads(fields: Fields, files: Sequence[Fields], upload: Callable[[Path], str]) -> Fields:
    added = [
        {"upload": upload(Path(each["file"]))} | {k: v for k, v in each.items() if k != "file"}
        for each in files
    ]
    given = fields.get("examples", [])
    return fields | {"examples": given + added} if added and isinstance(given, list) else fields


def _post(server: str, path: str, body: str | IO[bytes], headers: dict[str, str]) -> Fields:
    # Unlike urllib, this never goes through a proxy.
    connection = http.client.HTTPConnection(urlsplit(server).netloc)
    try:
        connection.request("POST", f"/api/v1{path}", body, headers)
        response = connection.getresponse()
        answered = json.load(response)
    except (OSError, http.client.HTTPException) as error:
        raise VireError(f"The server at {server} did not answer: {error}") from error
    finally:
        connection.close()
    if response.status >= 400:
        raise VireError(answered["detail"])
    return answered


def _search_here(fields: Fields, example_files: Sequence[Fields]) -> Fields:
    from pydantic import ValidationError

    from vire.cli.library import opened_library
    from vire.concepts.vocabulary import Vocabulary
    from vire.errors import describe_invalid
    from vire.search.live import LiveSnapshot
    from vire.search.query import Query
    from vire.search.scope import OWNER
    from vire.search.searching import search

    def upload(file: Path) -> str:
        from vire.indexing.uploading import upload_file

        return upload_file(database, file, bars.report)

    with opened_library() as (database, bars):
        try:
            query = Query.model_validate(_with_uploads(fields, example_files, upload))
        except ValidationError as error:
            raise VireError(describe_invalid(error.errors())) from None
        return search(LiveSnapshot(database, Vocabulary), query, OWNER).model_dump(mode="json")
