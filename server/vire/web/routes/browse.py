"""Browsing along time and similarity."""

from typing import Annotated, get_args

from fastapi import APIRouter, Query
from pydantic import Field

from vire.forms import form
from vire.search.browsing import Likeness
from vire.search.experts.expert import Level
from vire.search.query import ABOUT_FUSION, Fusion, Id
from vire.search.results import View
from vire.web.context import OpenLibrary, Parameters, ReaderScope

router = APIRouter(tags=["search"])

_LEVELS = get_args(Level)
_LEVEL = f"({'|'.join(_LEVELS)})"


class Browse(Parameters):
    shot: Id = Field(description="It is in the middle, unless its video begins or ends nearby.")
    levels: str = Field(
        ",".join(_LEVELS),
        pattern=form(
            f"^{_LEVEL}(,{_LEVEL}){{0,2}}$",
            f"be some of {', '.join(_LEVELS)}, with only commas between",
        ),
        description="What makes shots similar: one or more, with commas between.",
    )
    columns: int = Field(7, ge=1, le=25, description="How many of its video's shots.")
    rows: int = Field(8, ge=1, le=100, description="How many hits for each.")
    fusion: Fusion = Field("weighted", description=ABOUT_FUSION)
    ahead: bool = Field(
        False, description="Nobody waits for it yet. If it has to give way, it has no columns."
    )


@router.get("/browse")
def browse(asked: Annotated[Browse, Query()], library: OpenLibrary, scope: ReaderScope) -> View:
    """For the shots around one shot, a column each of the most similar in the library."""
    levels = frozenset(level for level in _LEVELS if level in asked.levels.split(","))
    likeness = Likeness(levels, asked.rows, asked.fusion, scope)
    return library.browser.view(asked.shot, asked.columns, likeness, asked.ahead)
