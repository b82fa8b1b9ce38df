"""Sending the queue, one answer at a time across all servers, and reading what DRES says."""

from vire.errors import VireError
from vire.evaluation.dres.client import Refused, answer_body
from vire.evaluation.dres.models import DresSettings, Task
from vire.evaluation.dres.session import client_of
from vire.evaluation.dres.tasks import running_task, watch_task
from vire.evaluation.dres.wire import Unanswered
from vire.store.database import Database
from vire.store.dres_submissions import (
    State,
    StoredSubmission,
    move,
    next_to_send,
    submissions_of_item,
    take_turn_to_send,
)

Outcome = tuple[State, str]

_VERDICTS: dict[str, Outcome] = {
    "CORRECT": ("correct", ""),
    "WRONG": ("wrong", ""),
    "UNDECIDABLE": ("undecidable", ""),
    "INDETERMINATE": ("awaiting", ""),
}


def send_queue(database: Database) -> None:
    while _send_next(database):
        pass


def _send_next(database: Database) -> bool:
    with database.write() as turn:
        take_turn_to_send(turn)
        if not (submission := next_to_send(turn)):
            return False
        # Committed apart, so that it is known even if this process dies.
        with database.write() as connection:
            claimed = move(connection, [submission.id], ["queued", "sending"], "sending")
        if claimed:
            move(turn, claimed, ["sending"], *_deliver(database, submission))
    return True


def _deliver(database: Database, submission: StoredSubmission) -> Outcome:
    """An attempt that had no answer is made once more: DRES turns a duplicate away."""
    if submission.state == "queued":
        try:
            return _attempt(database, submission)
        except Unanswered:
            pass
    try:
        state, message = _attempt(database, submission)
    except Unanswered as error:
        state, message = "failed", str(error)
    if state in ("rejected", "failed", "held"):
        return "unsure", f"An attempt had no answer, and may have counted. Then: {message}"
    return state, message


def _attempt(database: Database, submission: StoredSubmission) -> Outcome:
    try:
        login, task = running_task(database)
    except VireError as error:
        # The rest would each wait to learn the same.
        with database.write() as connection:
            move(connection, None, ["queued"], "failed", str(error))
        return "failed", str(error)
    if task.key != submission.task:
        return "failed", "Its task is over."
    if not submission.insisted and (warning := _warning(database, submission, task)):
        return "held", warning
    body = answer_body(submission.answer, DresSettings(**login.settings).collection)
    try:
        with client_of(database, login) as client:
            return _VERDICTS[client.submit(body)]
    except Refused as refusal:
        return _refused(database, refusal)
    except Unanswered:
        raise
    except VireError as error:
        return "failed", str(error)


def _refused(database: Database, refusal: Refused) -> Outcome:
    if refusal.status == 412 and "duplicate" in refusal.description.lower():
        return "counted", "DRES has this answer already, and does not repeat its verdict."
    if refusal.status == 412:
        return "rejected", refusal.description or str(refusal)
    watch_task(database, at_once=True)
    if refusal.status == 500:
        return "failed", "DRES answered with error 500, as it does while no task is running."
    return "failed", str(refusal)


def _warning(database: Database, submission: StoredSubmission, task: Task) -> str | None:
    """Asked at the last moment, as the verdict may be on the answer just before."""
    answer = submission.answer
    if answer.item is None:
        return None
    with database.read() as connection:
        earlier = submissions_of_item(connection, task.key, answer.item)
    if task.rules.ad_hoc and any(each.state == "correct" for each in earlier):
        return "This video is solved, and more of its shots earn nothing."
    timed = [each for each in earlier if each.answer.instant is not None]
    refuted = {each.answer.start for each in timed if each.state == "wrong"}
    if answer.instant is not None and answer.start in refuted:
        return "Another instant of this shot was wrong."
    return None
