"""Searching."""

from fastapi import APIRouter

from vire.search.query import Query
from vire.search.results import Results
from vire.search.searching import search
from vire.web.context import NO_PARAMETERS, OpenLibrary, ReaderScope

router = APIRouter(tags=["search"])


@router.post("/search", dependencies=NO_PARAMETERS)
def search_shots(query: Query, library: OpenLibrary, scope: ReaderScope) -> Results:
    """Rank the library's shots. Give at least one field that says what to find."""
    return search(library.live, query, scope)
