"""Single shots."""

from fastapi import APIRouter, Request, Response

from vire.search.results import PlacedShot
from vire.store.shots import get_thumbnail
from vire.web.context import NO_PARAMETERS, OpenLibrary, PathId, ReaderScope

router = APIRouter(prefix="/shots/{shot_id}", tags=["videos"])


@router.get("", dependencies=NO_PARAMETERS)
def get_shot(shot_id: PathId, library: OpenLibrary, scope: ReaderScope) -> PlacedShot:
    return library.browser.shot(shot_id, scope)


@router.get("/thumbnail", response_class=Response, responses={200: {"content": {"image/jpeg": {}}}})
def thumbnail(shot_id: PathId, library: OpenLibrary, request: Request) -> Response:
    """With the `v` that hits carry, browsers keep it for good: a shot's id is never reused."""
    with library.database.read() as connection:
        jpeg = get_thumbnail(connection, shot_id)
    lasting = request.query_params.get("v") == library.database.tag
    keep = "private, max-age=31536000, immutable" if lasting else "no-cache"
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": keep})
