"""What REST takes and gives."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from vire.forms import STORABLE
from vire.search.query import MOST_HITS, Amount, Id, Query, Strict
from vire.store.dres_submissions import State

MOST_ANSWERS = 1000

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=STORABLE)]
Filled = Annotated[Line, Field(min_length=1)]
TaskStatus = Literal["NO_TASK", "CREATED", "PREPARING", "RUNNING", "ENDED", "IGNORED"]
Category = Literal["TEXT", "IMAGE", "SKETCH", "FILTER", "BROWSING", "COOPERATION", "OTHER"]


class Credentials(Strict):
    address: Filled = Field(description="http:// or https://, the host, and any port or path.")
    username: Filled
    password: str = Field(max_length=2000, repr=False, description="Passed on, and never stored.")


class Evaluation(BaseModel):
    id: str
    name: str
    status: str = Field(description="CREATED, ACTIVE or TERMINATED.")


class DresSettings(Strict):
    item_names: Literal["external_id", "file_stem"] = Field(
        default="external_id", description="A video without an outside id goes by its file's stem."
    )
    collection: Line = Field(
        default="", description="DRES's name for it; empty to have it inferred."
    )
    send_logs: bool = Field(default=True, description="Of searches made while a task runs.")


class TaskRules(Strict):
    """DRES does not tell how a task is scored. These hold for all tasks of its type."""

    ad_hoc: bool = Field(default=False, description="Each video counts once.")
    whole_item: bool = Field(default=False, description="Answers carry no times.")


class Task(BaseModel):
    key: str = Field(description="Differs for each run of a task.")
    name: str
    group: str
    type: str
    status: TaskStatus
    time_left: float | None = Field(description="Seconds; null unless it runs against a clock.")
    rules: TaskRules


class NewAnswer(Strict):
    shot: Id | None = Field(default=None, description="The instant of its thumbnail is sent.")
    video: Id | None = None
    time: Amount | None = Field(default=None, description="Seconds into `video`.")
    text: Filled | None = None

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        given = {name for name, value in self if value is not None}
        if given not in ({"shot"}, {"video", "time"}, {"text"}):
            raise ValueError("give a shot, or a video and a time, or a text")
        return self


class Submission(BaseModel):
    id: int
    item: str | None = Field(description="The video's name in DRES.")
    video: int | None
    time: float | None = Field(description="Seconds; null for a whole item or a text.")
    text: str | None
    state: State
    message: str
    resendable: bool


class Queued(BaseModel):
    queued: list[int] = Field(description="The new submissions, in the order of sending.")
    repeats: list[Submission] = Field(description="Earlier ones that were not queued again.")


class DresState(BaseModel):
    address: str | None = Field(default=None, description="Null while nobody has logged in.")
    username: str | None = None
    expired: bool = False
    evaluation: Evaluation | None = None
    settings: DresSettings = DresSettings()
    task: Task | None = None
    problem: str | None = Field(default=None, description="Why the task may be out of date.")
    log_problem: str | None = Field(default=None, description="Why the last log was not taken.")
    revision: str = Field(default="", description="Of `submissions`.")
    submissions: list[Submission] | None = Field(
        default=[], description="The team's in this task, in order; null if `known` is current."
    )


class LogEvent(Strict):
    category: Category
    type: Filled
    value: Line


class Activity(Strict):
    query: Query | None = Field(default=None, description="As it was sent to `POST /search`.")
    shots: list[Id] = Field(default=[], max_length=MOST_HITS, description="Its hits, in order.")
    events: list[LogEvent] = Field(default=[], max_length=100, description="Anything else done.")
