"""The concepts along one video."""

from fastapi import APIRouter
from pydantic import BaseModel

from vire.concepts.spans import Presence, concepts_of
from vire.web.context import NO_PARAMETERS, OpenLibrary, PathId, ReaderScope

router = APIRouter(tags=["concepts"])


class VideoConcepts(BaseModel):
    concepts: list[Presence]


@router.get("/videos/{video_id}/concepts", dependencies=NO_PARAMETERS)
def video_concepts(video_id: PathId, library: OpenLibrary, scope: ReaderScope) -> VideoConcepts:
    """Each concept that is present anywhere, with the runs of shots that have it."""
    with library.live.reading(scope.videos) as (snapshot, _):
        found = concepts_of(snapshot, video_id)
    return VideoConcepts(concepts=[each for each in found if scope.has_concept(each.name)])
