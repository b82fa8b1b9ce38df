"""A study, as its participant sees it. The cookie from their personal link says who they are."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Self

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from pydantic import Field, FiniteFloat, StrictInt, model_validator

from vire.errors import NotFound, VireError
from vire.forms import form
from vire.search.query import Id, Strict
from vire.store.shots import get_thumbnails
from vire.store.studies.actions import NewAction, log_actions
from vire.studies.admission import COOKIE
from vire.studies.fields import Label, Prose
from vire.studies.screens import Screen, screen_of
from vire.studies.sitting import MOST_ANSWERS, Sitting, changing
from vire.web.context import NO_PARAMETERS, Library, OpenLibrary, PathId

router = APIRouter(prefix="/participation", tags=["studies"], dependencies=NO_PARAMETERS)

_LONGEST_DETAIL = 2000
_EVENT_RATE = RateLimitItemPerMinute(1200)


@cache
def _limiter() -> FixedWindowRateLimiter:
    """It starts a thread, which must not happen before `tune_for_queries`."""
    return FixedWindowRateLimiter(MemoryStorage())


async def _token(request: Request) -> str:
    return request.cookies.get(COOKIE, "")


Token = Annotated[str, Depends(_token)]
Scalar = bool | int | FiniteFloat | str | None


class AtStep(Strict):
    step: int = Field(ge=0, lt=1 << 31, description="The `step` of the screen that they see.")


class AnswerShots(AtStep):
    shots: list[Id] = Field(min_length=1, max_length=MOST_ANSWERS)


class Replies(Strict):
    replies: dict[Label, StrictInt | Prose | None] = Field(
        max_length=1000, description="By the question's key. Null takes one back."
    )


class Event(Strict):
    kind: str = Field(
        pattern=form("^[a-z][a-z-]{0,39}$", "be up to 40 of a-z and hyphens, a letter first"),
        examples=["pause"],
    )
    ago: float = Field(default=0, ge=0, le=86_400, description="Seconds before it was sent.")
    detail: dict[str, Scalar | list[Scalar]] = Field(
        default={}, description=f"At most {_LONGEST_DETAIL} characters as JSON."
    )

    @model_validator(mode="after")
    def _brief(self) -> Self:
        if len(json.dumps(self.detail, ensure_ascii=False)) > _LONGEST_DETAIL:
            raise ValueError(f"the detail is longer than {_LONGEST_DETAIL} characters")
        return self


class Events(Strict):
    events: list[Event] = Field(min_length=1, max_length=100)


@router.get("")
def current_screen(token: Token, library: OpenLibrary) -> Screen:
    """Where they are, with the clock's reading and their answers."""
    with library.database.read() as connection:
        return screen_of(Sitting(connection, token), library.database.tag)


@router.post("/advance")
def advance(at: AtStep, token: Token, library: OpenLibrary) -> Screen:
    """Go on from that step, unless they have already. From `ready`, this starts the clock."""
    return _change(library, token, lambda sitting: sitting.advance(at.step), {})


@router.post("/answers")
def add_answers(given: AnswerShots, token: Token, library: OpenLibrary) -> Screen:
    """After those that they have. A known-item task takes one at a time, and ends when right."""
    tried = {"tried": "add", "shots": given.shots}
    return _change(library, token, lambda sitting: sitting.add(given.step, given.shots), tried)


@router.post("/answers/remove")
def remove_answers(given: AnswerShots, token: Token, library: OpenLibrary) -> Screen:
    tried = {"tried": "remove", "shots": given.shots}
    return _change(library, token, lambda sitting: sitting.remove(given.step, given.shots), tried)


@router.post("/answers/order")
def order_answers(given: AnswerShots, token: Token, library: OpenLibrary) -> Screen:
    """Those named come first, in this order."""
    tried = {"tried": "order", "shots": given.shots}
    return _change(library, token, lambda sitting: sitting.order(given.step, given.shots), tried)


@router.get(
    "/answers/{shot_id}/thumbnail",
    response_class=Response,
    responses={200: {"content": {"image/jpeg": {}}}},
)
def answer_thumbnail(shot_id: PathId, token: Token, library: OpenLibrary) -> Response:
    """Of one of their answers to the topic on the screen, even when its time is up."""
    with library.database.read() as connection:
        own = [each.shot for each in Sitting(connection, token).answers if each.shot == shot_id]
        if jpeg := get_thumbnails(connection, own).get(shot_id):
            return Response(jpeg, media_type="image/jpeg")
    raise NotFound(f"Your answers have no thumbnail of shot {shot_id}.")


@router.patch("/replies")
def reply(given: Replies, token: Token, library: OpenLibrary) -> Screen:
    """Keep some replies to the questionnaire. Going on hands it in."""
    return _change(library, token, lambda sitting: sitting.reply(given.replies), {})


@router.post("/events", status_code=204)
def log_events(given: Events, token: Token, library: OpenLibrary) -> None:
    """Log what only the page sees, such as pausing or scrolling: up to 1,200 events a minute."""
    with changing(library.database, token) as sitting:
        who, new = sitting.who, [NewAction(e.kind, e.detail, e.ago) for e in given.events]
        if not _limiter().hit(_EVENT_RATE, library.database.tag, str(who.id), cost=len(new)):
            raise HTTPException(429, "Too many events; send the rest later.", {"Retry-After": "60"})
        if sitting.step.stage != "thanks":
            log_actions(sitting.connection, who, "page", new)


def _change(
    library: Library, token: str, change: Callable[[Sitting], None], tried: Mapping[str, object]
) -> Screen:
    """A change is refused before it writes anything. The refusal is logged with `tried`, if any."""
    with changing(library.database, token) as sitting:
        try:
            change(sitting)
            return screen_of(sitting, library.database.tag)
        except VireError as error:
            refusal = error
            if tried and sitting.step.stage != "thanks":
                action = NewAction("refused", {**tried, "cause": str(error)})
                log_actions(sitting.connection, sitting.who, "server", [action])
    raise refusal
