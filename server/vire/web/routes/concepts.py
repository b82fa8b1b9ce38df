"""The concepts that a query may name, and teaching new ones."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from vire.concepts.taught import exchange, reports, teaching
from vire.concepts.taught.exchange import ConceptFile
from vire.concepts.taught.names import query_name
from vire.concepts.taught.reports import Concepts, Taught, TaughtInFull
from vire.concepts.taught.requests import Changes, NewConcept, Title
from vire.store.concepts import example_thumbnail
from vire.web.bodies import file_body, whole_body
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters, PathId, ReaderScope
from vire.web.downloads import saved_as

router = APIRouter(prefix="/concepts", tags=["concepts"])

Name = Annotated[str, Path(max_length=200)]


class Showing(Parameters):
    limit: int = Field(12, ge=0, le=100, description="For each of `best` and `doubtful`.")


class Importing(Showing):
    name: Title | None = Field(None, description="In place of the name in the file.")
    replace: bool = Field(False, description="Replace a taught concept of the same name.")


Shown = Annotated[Showing, Query()]


@router.get("", dependencies=NO_PARAMETERS)
def list_concepts(library: OpenLibrary, scope: ReaderScope) -> Concepts:
    """Built in and taught, and the methods of teaching."""
    listed = reports.all_concepts(library.database)
    listed.concepts = [each for each in listed.concepts if scope.has_concept(each.name)]
    if scope.role == "participant":
        # An example may come from a video outside the study.
        for each in listed.concepts:
            if isinstance(each, Taught):
                each.thumbnail = None
    return listed


@router.post("", status_code=201)
def teach_concept(
    asked: NewConcept, shown: Shown, library: OpenLibrary, scope: ReaderScope
) -> TaughtInFull:
    """From a description, examples, or both. It can be searched for at once."""
    return reports.in_full(library.live, teaching.create(library.live, asked), shown.limit, scope)


@router.post("/import", status_code=201, openapi_extra=file_body("An exported concept."))
async def import_concept(
    request: Request, asked: Annotated[Importing, Query()], library: OpenLibrary, scope: ReaderScope
) -> TaughtInFull:
    data = await whole_body(request, exchange.LARGEST_FILE)
    live = library.live
    name = await run_in_threadpool(exchange.import_concept, live, data, asked.name, asked.replace)
    return await run_in_threadpool(reports.in_full, live, name, asked.limit, scope)


@router.get("/{name}")
def get_concept(name: Name, shown: Shown, library: OpenLibrary, scope: ReaderScope) -> TaughtInFull:
    """A taught concept with its examples, and the shots that are worth a verdict."""
    return reports.in_full(library.live, name, shown.limit, scope)


@router.patch("/{name}")
def change_concept(
    name: Name, asked: Changes, shown: Shown, library: OpenLibrary, scope: ReaderScope
) -> TaughtInFull:
    """Confirm or reject shots, or change anything else. The answer has learned from it."""
    name = teaching.change(library.live, name, asked)
    return reports.in_full(library.live, name, shown.limit, scope)


@router.delete("/{name}", status_code=204, dependencies=NO_PARAMETERS)
def delete_concept(name: Name, library: OpenLibrary) -> None:
    teaching.delete(library.database, name)


@router.get(
    "/{name}/examples/{example_id}/thumbnail",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
    dependencies=NO_PARAMETERS,
)
def get_example_thumbnail(name: Name, example_id: PathId, library: OpenLibrary) -> Response:
    with library.database.read() as connection:
        jpeg = example_thumbnail(connection, query_name(name), example_id)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-cache"})


@router.get("/{name}/export", dependencies=NO_PARAMETERS)
def export_concept(name: Name, library: OpenLibrary, response: Response) -> ConceptFile:
    """All that another library needs, with its examples' thumbnails and file names."""
    file = exchange.export_concept(library.live, name)
    response.headers.update(saved_as(f"{query_name(name)}.concept.json"))
    return file
