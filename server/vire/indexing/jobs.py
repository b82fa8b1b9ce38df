"""Jobs on procrastinate. One job runs a video's ready stages of one queue, one after another.

Each stage still commits alone. A job apiece would cost more than the small stages do.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, Row, text

from vire.indexing.stages.stage import QUEUES
from vire.store.database import driver
from vire.store.locks import Lock, hold
from vire.store.stages import ready_videos

TASK = "vire.advance"

_WAITING = text(
    "SELECT queueing_lock FROM procrastinate_jobs"
    " WHERE status = 'todo' AND queueing_lock = ANY(:keys)"
)


def defer_ready(connection: Connection, video_ids: Sequence[int] | None = None) -> None:
    """Within this transaction, give a job to each video that is ready and has none waiting."""
    ready = {f"{row.queue} {row.video_id}": row for row in ready_videos(connection, video_ids)}
    if not ready:
        return
    hold(connection, Lock.JOBS)
    for key in connection.scalars(_WAITING, {"keys": list(ready)}):
        del ready[key]
    if ready:
        _defer(connection, ready)


def _defer(connection: Connection, ready: dict[str, Row]) -> None:
    from procrastinate import SyncPsycopgConnector
    from procrastinate.jobs import Job
    from procrastinate.manager import JobManager

    jobs = [
        Job(
            task_name=TASK,
            task_kwargs={"video_id": row.video_id, "queue": row.queue, "alone": row.suspect},
            queue=row.queue,
            priority=-QUEUES.index(row.queue),
            queueing_lock=key,
            lock=None,
        )
        for key, row in ready.items()
    ]
    JobManager(SyncPsycopgConnector()).batch_defer_jobs(jobs, connection=driver(connection))
