"""Searching."""

from fastapi import APIRouter
from pydantic import BaseModel

from vire.search.features import CONCEPT_NAMES
from vire.search.query import Query
from vire.search.results import Results
from vire.search.searching import search
from vire.web.context import NO_PARAMETERS, OpenLibrary, ReaderScope

router = APIRouter(tags=["search"])


class Concept(BaseModel):
    name: str


class Concepts(BaseModel):
    concepts: list[Concept]


@router.post("/search", dependencies=NO_PARAMETERS)
def search_shots(query: Query, library: OpenLibrary, scope: ReaderScope) -> Results:
    """Rank the library's shots. Give at least one field that says what to find."""
    return search(library.live, query, scope)


@router.get("/concepts", dependencies=NO_PARAMETERS)
def list_concepts() -> Concepts:
    return Concepts(concepts=[Concept(name=name) for name in CONCEPT_NAMES])
