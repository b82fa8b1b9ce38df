"""Taking part in an evaluation on a DRES server."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from vire.evaluation.dres import session
from vire.evaluation.dres.models import (
    MOST_ANSWERS,
    Activity,
    Credentials,
    DresSettings,
    DresState,
    Evaluation,
    Filled,
    NewAnswer,
    Queued,
    TaskRules,
)
from vire.evaluation.dres.queueing import queue_again, queue_answers
from vire.evaluation.dres.tasks import change_rules
from vire.evaluation.dres.team import Team
from vire.search.query import Id, Strict
from vire.store.dres_logins import merge_into_login
from vire.store.dres_submissions import move
from vire.web.context import NO_PARAMETERS, OpenLibrary, Parameters

router = APIRouter(prefix="/dres", tags=["dres"])


async def _team(request: Request, library: OpenLibrary) -> Team:
    if not hasattr(request.app.state, "dres"):
        request.app.state.dres = Team(library.database)
    return request.app.state.dres


OwnTeam = Annotated[Team, Depends(_team)]


class Known(Parameters):
    known: str | None = Field(default=None, max_length=64, description="The last `revision` seen.")


class Evaluations(BaseModel):
    evaluations: list[Evaluation]


class EvaluationChoice(Strict):
    id: Filled


class DresAnswers(Strict):
    answers: list[NewAnswer] = Field(min_length=1, max_length=MOST_ANSWERS)


class SubmissionIds(Strict):
    submissions: list[Id] = Field(max_length=100_000)


@router.get("")
def dres_state(asked: Annotated[Known, Query()], team: OwnTeam) -> DresState:
    """The log-in, the current task, and the team's submissions to it with their verdicts."""
    return team.state(asked.known)


@router.put("/session", dependencies=NO_PARAMETERS)
def log_in_to_dres(credentials: Credentials, team: OwnTeam) -> DresState:
    """One log-in serves everybody who uses this library."""
    session.connect(team.database, credentials)
    return team.state()


@router.delete("/session", dependencies=NO_PARAMETERS, status_code=204)
def log_out_of_dres(team: OwnTeam) -> None:
    session.disconnect(team.database)


@router.get("/evaluations", dependencies=NO_PARAMETERS)
def list_evaluations(team: OwnTeam) -> Evaluations:
    return Evaluations(evaluations=session.evaluations(team.database))


@router.put("/evaluation", dependencies=NO_PARAMETERS)
def choose_evaluation(choice: EvaluationChoice, team: OwnTeam) -> DresState:
    session.choose_evaluation(team.database, choice.id)
    return team.state()


@router.patch("/settings", dependencies=NO_PARAMETERS)
def change_dres_settings(settings: DresSettings, team: OwnTeam) -> DresState:
    """Those that are not given stay as they are."""
    login = session.required_login(team.database)
    with team.database.write() as connection:
        merge_into_login(connection, login, "settings", settings.model_dump(exclude_unset=True))
    return team.state()


@router.patch("/rules", dependencies=NO_PARAMETERS)
def change_task_rules(rules: TaskRules, team: OwnTeam) -> DresState:
    """For all tasks of the current one's type."""
    change_rules(team.database, rules)
    return team.state()


@router.post("/submissions", dependencies=NO_PARAMETERS, status_code=202)
def submit_answers(asked: DresAnswers, team: OwnTeam) -> Queued:
    """They are sent in turn; `GET /dres` gives the verdicts."""
    queued = queue_answers(team.database, asked.answers)
    team.sender.start()
    return queued


@router.post("/submissions/resend", dependencies=NO_PARAMETERS, status_code=202)
def resend_answers(asked: SubmissionIds, team: OwnTeam) -> Queued:
    """Queue those that are `resendable` again, whatever warning held them back."""
    queued = queue_again(team.database, asked.submissions)
    team.sender.start()
    return queued


@router.post("/submissions/cancel", dependencies=NO_PARAMETERS)
def cancel_answers(asked: SubmissionIds, team: OwnTeam) -> SubmissionIds:
    """Returns those that were still queued, and so will not be sent."""
    with team.database.write() as connection:
        cancelled = move(connection, asked.submissions, ["queued"], "cancelled")
    return SubmissionIds(submissions=cancelled)


@router.post("/logs", dependencies=NO_PARAMETERS, status_code=204)
def log_activity(activity: Activity, team: OwnTeam) -> None:
    """Returns at once. It is passed on while a task runs, unless logs are switched off."""
    team.log(activity)
