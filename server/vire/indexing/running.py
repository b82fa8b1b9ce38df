"""Running a video's stages inside a worker."""

import logging
import time

from vire.errors import VireError
from vire.indexing.jobs import defer_ready
from vire.indexing.stages.registry import STAGES
from vire.indexing.stages.stage import FileAway, NothingToDo, Outcome, Surroundings, Task
from vire.models.cache import ModelUnavailable
from vire.names import printable
from vire.progress import Report
from vire.store import stages
from vire.store.database import DISCONNECTED, Database
from vire.store.files import folder_languages, locations_of
from vire.store.generations import lock_video, mark_changed
from vire.store.stages import Claim, State
from vire.store.videos import get_facts

_REPORT_EVERY = 0.5

log = logging.getLogger(__name__)


def advance(database: Database, worker: int, video_id: int, queue: str) -> None:
    """Run the video's stages in `queue` for as long as one is ready."""
    while True:
        with database.write() as connection:
            claim = stages.claim_stage(connection, video_id, queue, worker)
            if claim is None:
                defer_ready(connection, [video_id])
                return
            places = locations_of(connection, [video_id])[video_id]
            around = Surroundings(places, folder_languages(connection))
            facts = get_facts(connection, video_id)
        _run(claim, Task(database, video_id, around, facts, _reporter(database, claim)))


def _run(claim: Claim, task: Task) -> None:
    stage = STAGES[claim.name]
    try:
        if stage.stamp(task.around) != claim.stamp:
            raise FileAway("it was queued with other settings or by another release")
        outcome = stage.run(task)
        _finish(task.database, claim, State.DONE, outcome)
    except NothingToDo:
        _finish(task.database, claim, State.SKIPPED, Outcome())
    except DISCONNECTED:
        raise
    except Exception as error:
        state, cause = _diagnose(error, task)
        _finish(task.database, claim, state, Outcome(reservation=printable(cause)))


def _diagnose(error: Exception, task: Task) -> tuple[State, str]:
    """A file is blamed only if it is still there, unchanged."""
    if isinstance(error, FileAway | ModelUnavailable):
        return State.BLOCKED, str(error)
    try:
        task.around.file()
    except FileAway as away:
        return State.BLOCKED, str(away)
    if isinstance(error, VireError):
        return State.FAILED, str(error)
    log.error("Unexpected error with video %d", task.video_id, exc_info=error)
    return State.FAILED, f"unexpected {type(error).__name__}: {str(error)[:300]}"


def _finish(database: Database, claim: Claim, state: State, outcome: Outcome) -> None:
    with database.write() as connection:
        if outcome.save:
            lock_video(connection, claim.video_id)
        if not stages.finish_stage(connection, claim, state, outcome.reservation):
            return
        if outcome.save:
            outcome.save(connection)
            dependents = [stage.name for stage in STAGES.values() if claim.name in stage.inputs]
            stages.repeat_dependents(connection, claim.video_id, dependents)
            mark_changed(connection, claim.video_id)


def _reporter(database: Database, claim: Claim) -> Report:
    """Progress is also how the supervisor knows that a stage has not hung."""
    last = time.monotonic()

    def report(activity: str, share: float | None) -> None:
        nonlocal last
        if time.monotonic() - last >= _REPORT_EVERY:
            last = time.monotonic()
            with database.write() as connection:
                stages.note_progress(connection, claim, printable(activity), share)

    return report
