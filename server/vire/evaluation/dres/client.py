"""The calls of DRES's client API, version 2."""

from dataclasses import dataclass
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, Field, RootModel, ValidationError
from pydantic.alias_generators import to_camel

from vire.evaluation.dres.models import Evaluation, TaskStatus
from vire.evaluation.dres.wire import DresError, Unanswered, exchange
from vire.store.dres_logins import Json, Token
from vire.store.dres_submissions import Answer

EXPIRED = "The DRES session has expired. Log in again."
_LONGEST_DESCRIPTION = 500

Model = TypeVar("Model", bound=BaseModel)


class Expired(DresError):
    def __init__(self) -> None:
        super().__init__(EXPIRED)


class Refused(DresError):
    def __init__(self, status: int, reply: Any) -> None:
        said = reply.get("description") if isinstance(reply, dict) else None
        self.status, self.description = status, str(said or "")[:_LONGEST_DESCRIPTION]
        super().__init__(f"DRES answered with error {status}. {self.description}".strip())


class _Reply(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _User(_Reply):
    session_id: str = Field(pattern=r"^[!-~]{1,1000}$", repr=False)
    role: str = "PARTICIPANT"


class RunState(_Reply):
    task_id: str | None = None
    task_status: TaskStatus
    time_left: int = Field(gt=-(1 << 63), lt=1 << 63)


class TaskTemplate(_Reply):
    name: str
    task_group: str
    task_type: str


class _Verdict(_Reply):
    submission: Literal["CORRECT", "WRONG", "INDETERMINATE", "UNDECIDABLE"]


def log_in(address: str, username: str, password: str) -> Token:
    credentials = {"username": username, "password": password}
    status, reply = exchange("POST", f"{address}/api/v2/login", None, credentials)
    # What it says of a failed log-in is not passed on, as it might quote the password.
    if status == 401:
        raise DresError("DRES does not accept that user name and password.")
    if status != 200:
        raise DresError(f"That address does not answer as DRES 2 does: error {status}.")
    user = _read(_User, reply)
    if user.role not in ("PARTICIPANT", "ADMIN"):
        raise DresError("That DRES account cannot submit: it needs the participant role.")
    return Token(user.session_id)


def answer_body(answer: Answer, collection: str) -> Json:
    """An answer must lie wholly inside the target, so it is an instant and not the shot."""
    if answer.text is not None:
        return {"text": answer.text}
    times = {} if answer.instant is None else {"start": answer.instant, "end": answer.instant}
    within = {"mediaItemCollectionName": collection} if collection else {}
    return {"mediaItemName": answer.item, **within, **times}


@dataclass(frozen=True)
class Client:
    address: str
    token: Token
    evaluation: str = ""

    def log_out(self) -> None:
        self._call("logout")

    def evaluations(self) -> list[Evaluation]:
        return _read(RootModel[list[Evaluation]], self._call("client/evaluation/list")).root

    def state(self) -> RunState | None:
        """None where the organisers hide it from participants."""
        return self._unless(403, RunState, "evaluation/{}/state")

    def current_task(self) -> TaskTemplate | None:
        return self._unless(404, TaskTemplate, "client/evaluation/currentTask/{}")

    def submit(self, answer: Json) -> str:
        """Several answer sets would share one verdict, so each has a request of its own."""
        reply = self._call("submit/{}", {"answerSets": [{"answers": [answer]}]})
        return _read(_Verdict, reply).submission

    def log(self, kind: Literal["query", "result"], body: Json) -> None:
        self._call(f"log/{kind}/{{}}", body)

    def _unless(self, status: int, model: type[Model], path: str) -> Model | None:
        try:
            return _read(model, self._call(path))
        except Refused as refusal:
            if refusal.status != status:
                raise
            return None

    def _call(self, path: str, body: Json | None = None) -> Any:
        url = f"{self.address}/api/v2/{path.format(quote(self.evaluation, safe=''))}"
        status, reply = exchange("POST" if body else "GET", url, self.token, body)
        if status == 401:
            raise Expired
        if status not in (200, 202):
            raise Refused(status, reply)
        return reply


def _read(model: type[Model], reply: Any) -> Model:
    try:
        return model.model_validate(reply)
    except ValidationError:
        raise Unanswered("That address does not answer as DRES 2 does.") from None
