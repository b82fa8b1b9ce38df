"""The team's queue of answers, which takes no answer twice."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from vire.errors import NotFound
from vire.evaluation.dres.answers import answers_for
from vire.evaluation.dres.models import DresSettings, NewAnswer, Queued, Submission
from vire.evaluation.dres.tasks import running_task
from vire.store.database import Database
from vire.store.dres_submissions import (
    Answer,
    StoredSubmission,
    add_submissions,
    delete_submissions,
    submissions_to,
    take_turn_to_queue,
)
from vire.store.videos import videos_with_digests

_RESENDABLE = ("unsure", "held", "rejected", "failed", "cancelled")


def queue_answers(database: Database, asked: Sequence[NewAnswer]) -> Queued:
    login, task = running_task(database)
    with database.read() as connection:
        settings = DresSettings(**login.settings)
        answers = answers_for(connection, asked, settings, task.rules.whole_item)
    with database.write() as connection:
        return _queue(connection, task.key, answers, insisted=False)


def queue_again(database: Database, ids: Sequence[int]) -> Queued:
    """Whatever warning held them back."""
    _, task = running_task(database)
    with database.write() as connection:
        known = {each.id: each.answer for each in submissions_to(connection, task.key)}
        if unknown := set(ids) - set(known):
            raise NotFound(f"The current task has no submission {min(unknown)}.")
        answers = [known[each] for each in ids]
        if task.rules.whole_item:
            answers = [replace(answer, instant=None) for answer in answers]
        return _queue(connection, task.key, answers, insisted=True)


def _queue(connection: Connection, task: str, answers: Sequence[Answer], insisted: bool) -> Queued:
    take_turn_to_queue(connection)
    earlier = {each.answer.as_sent: each for each in submissions_to(connection, task)}
    distinct = {answer.as_sent: answer for answer in answers}
    met = [earlier[key] for key in distinct if key in earlier]
    # One that DRES may have counted could cost a second penalty, so it takes insisting.
    replaced = {e.id for e in met if e.state in _RESENDABLE and (insisted or e.state != "unsure")}
    fresh = [a for key, a in distinct.items() if key not in earlier or earlier[key].id in replaced]
    delete_submissions(connection, sorted(replaced))
    return Queued(
        queued=add_submissions(connection, task, fresh, insisted),
        repeats=shape_submissions(connection, [each for each in met if each.id not in replaced]),
    )


def shape_submissions(
    connection: Connection, stored: Sequence[StoredSubmission]
) -> list[Submission]:
    digests = {each.answer.digest for each in stored if each.answer.digest}
    videos = videos_with_digests(connection, list(digests))
    return [
        Submission(
            id=each.id,
            item=each.answer.item,
            video=videos.get(each.answer.digest or b""),
            time=None if each.answer.instant is None else each.answer.instant / 1000,
            text=each.answer.text,
            state=each.state,
            message=each.message,
            resendable=each.state in _RESENDABLE,
        )
        for each in stored
    ]
