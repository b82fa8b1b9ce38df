"""The web client: one page for searching and browsing, the API reference, and their files."""

import mimetypes
from functools import cache
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from vire.resources import resource_folder
from vire.search.experts.registry import EXPERTS
from vire.search.query import LONGEST_TEXT, MOST_CONCEPTS, MOST_EXAMPLES, MOST_MARKED, MOST_STEPS
from vire.studies.admission import COOKIE
from vire.web.reference import describe_api

_STATIC = resource_folder("client") / "static"
_LIMITS = {
    "text": LONGEST_TEXT,
    "examples": MOST_EXAMPLES,
    "concepts": MOST_CONCEPTS,
    "marked": MOST_MARKED,
    "steps": MOST_STEPS,
}

router = APIRouter(include_in_schema=False)


class _Files(StaticFiles):
    def file_response(self, *arguments: Any, **options: Any) -> Response:
        """Browsers ask each time, so that they never mix the modules of two releases."""
        response = super().file_response(*arguments, **options)
        # The icon would be asked for at every change of the address.
        is_icon = response.media_type == "image/svg+xml"
        response.headers["Cache-Control"] = "max-age=86400" if is_icon else "no-cache"
        return response


def add_pages(app: FastAPI) -> None:
    # The Windows registry often calls scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    app.include_router(router)
    app.mount("/static", _Files(directory=_STATIC))


@router.get("/")
@router.get("/browse")
@router.get("/collections")
@router.get("/concepts")
@router.get("/library")
@router.get("/video")
@router.get("/studies")
@router.get("/topics")
@router.get("/judging")
@router.get("/report")
def workspace(request: Request) -> HTMLResponse:
    """The script reads the address, and shows the view that it names."""
    experts = [expert.name for expert in EXPERTS]
    searching = request.url.path == "/"
    return page(request, "workspace.html", experts=experts, limits=_LIMITS, searching=searching)


@router.get("/login")
def login(request: Request) -> Response:
    has_link = COOKIE in request.cookies
    if request.app.state.door.exposure.login or has_link:
        return page(request, "login.html", has_link=has_link)
    return RedirectResponse("/", 303)


@router.get("/docs")
def reference(request: Request) -> HTMLResponse:
    return page(request, "reference.html", api=describe_api(request.app.openapi()))


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(resource_folder("client") / "templates")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def page(request: Request, name: str, **values: object) -> HTMLResponse:
    reader, login = request.user, request.app.state.door.exposure.login
    values |= {"role": reader.role or "", "token_name": reader.name, "login": login}
    return HTMLResponse(_templates().get_template(name).render(values))
