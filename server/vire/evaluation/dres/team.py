"""One server's part in a team. All that lasts is in the database."""

import time
from collections import deque

from vire.evaluation.dres.chores import Chore
from vire.evaluation.dres.client import EXPIRED
from vire.evaluation.dres.logs import send_logs
from vire.evaluation.dres.models import Activity, DresSettings, DresState, Evaluation
from vire.evaluation.dres.queueing import shape_submissions
from vire.evaluation.dres.sending import send_queue
from vire.evaluation.dres.session import stored_login
from vire.evaluation.dres.tasks import task_of, watch_task
from vire.store.database import Database
from vire.store.dres_logins import find_login
from vire.store.dres_submissions import next_to_send, revision_of, submissions_to

_LONGEST_WAIT = 0.3
_MOST_UNSENT_LOGS = 200


class Team:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.sender = Chore(lambda: send_queue(database))
        self._watcher = Chore(lambda: watch_task(database))
        self.logger = Chore(self._send_logs)
        self._unsent: deque[tuple[int, Activity]] = deque(maxlen=_MOST_UNSENT_LOGS)

    def state(self, known: str | None = None) -> DresState:
        """A slow DRES is not waited for, so that verdicts still reach teammates."""
        if stored_login(self.database):
            self._watcher.start().join(_LONGEST_WAIT)
        with self.database.read() as connection:
            if not (login := find_login(connection)):
                return DresState()
            if next_to_send(connection):
                # It may have been left by a server that has stopped.
                self.sender.start()
            task = task_of(login)
            key = task.key if task else ""
            revision = revision_of(connection, key)
            changed = None if revision == known else submissions_to(connection, key)
            return DresState(
                address=login.address,
                username=login.username,
                expired=login.token is None,
                evaluation=Evaluation(**login.evaluation) if login.evaluation else None,
                settings=DresSettings(**login.settings),
                task=task,
                problem=login.problem if login.token else EXPIRED,
                log_problem=login.log_problem,
                revision=revision,
                submissions=None if changed is None else shape_submissions(connection, changed),
            )

    def log(self, activity: Activity) -> None:
        self._unsent.append((round(time.time() * 1000), activity))
        self.logger.start()

    def _send_logs(self) -> None:
        while self._unsent:
            send_logs(self.database, *self._unsent.popleft())
