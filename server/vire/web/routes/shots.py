"""Single shots."""

from base64 import b64encode
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from vire.errors import NotFound
from vire.forms import form
from vire.search.results import PlacedShot
from vire.search.scope import Scope
from vire.store.shots import get_thumbnails, videos_of_shots
from vire.web.context import NO_PARAMETERS, Library, OpenLibrary, Parameters, PathId, ReaderScope

router = APIRouter(prefix="/shots", tags=["videos"])

_IDS = form(r"^[0-9]{1,18}(,[0-9]{1,18}){0,199}$", "be 1 to 200 ids, with only commas between")


class Several(Parameters):
    ids: str = Field(pattern=_IDS, description="Up to 200: 3,14")

    @property
    def numbers(self) -> list[int]:
        return [int(each) for each in self.ids.split(",")]


class Shots(BaseModel):
    shots: list[PlacedShot]


class Thumbnails(BaseModel):
    thumbnails: dict[int, str] = Field(description="By shot, a JPEG as a data URL.")


@router.get("")
def get_shots(
    asked: Annotated[Several, Query()], library: OpenLibrary, scope: ReaderScope
) -> Shots:
    """In the order given. Those that no longer exist are left out."""
    return Shots(shots=library.browser.shots(asked.numbers, scope))


@router.get("/thumbnails")
def several_thumbnails(
    asked: Annotated[Several, Query()], library: OpenLibrary, scope: ReaderScope
) -> Thumbnails:
    """Much quicker than a request for each. Shots that have none are left out."""
    found = _thumbnails(library, asked.numbers, scope)
    urls = {id: f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" for id, jpeg in found.items()}
    return Thumbnails(thumbnails=urls)


@router.get("/{shot_id}", dependencies=NO_PARAMETERS)
def get_shot(shot_id: PathId, library: OpenLibrary, scope: ReaderScope) -> PlacedShot:
    return library.browser.shot(shot_id, scope)


@router.get(
    "/{shot_id}/thumbnail",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
def thumbnail(
    shot_id: PathId, library: OpenLibrary, scope: ReaderScope, request: Request
) -> Response:
    """With the `v` that hits carry, browsers keep it for good: a shot's id is never reused."""
    if (jpeg := _thumbnails(library, [shot_id], scope).get(shot_id)) is None:
        raise NotFound(f"There is no thumbnail of shot {shot_id}.")
    lasting = request.query_params.get("v") == library.database.tag
    keep = "private, max-age=31536000, immutable" if lasting else "no-cache"
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": keep})


def _thumbnails(library: Library, shot_ids: list[int], scope: Scope) -> dict[int, bytes]:
    with library.database.read() as connection:
        if scope.videos is not None:
            videos = videos_of_shots(connection, shot_ids)
            shot_ids = [shot for shot, video in videos.items() if video in scope.videos]
        return get_thumbnails(connection, shot_ids)
