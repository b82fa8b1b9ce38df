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


def express(queue: str) -> str:
    """An urgent video gets a second job in this lane, which has seats of its own."""
    return f"express {queue}"


def defer_ready(connection: Connection, video_ids: Sequence[int] | None = None) -> None:
    """Within this transaction, give a job to each video that is ready and has none waiting."""
    ready = {
        (lane, row.video_id): row
        for row in ready_videos(connection, video_ids)
        for lane in ([row.queue, express(row.queue)] if row.urgent else [row.queue])
    }
    if not ready:
        return
    hold(connection, Lock.JOBS)
    waiting = set(connection.scalars(_WAITING, {"keys": [_key(*job) for job in ready]}))
    if new := {job: row for job, row in ready.items() if _key(*job) not in waiting}:
        _defer(connection, new)


def _key(lane: str, video_id: int) -> str:
    return f"{lane} {video_id}"


def _defer(connection: Connection, ready: dict[tuple[str, int], Row]) -> None:
    from procrastinate import SyncPsycopgConnector
    from procrastinate.jobs import Job
    from procrastinate.manager import JobManager

    jobs = [
        Job(
            task_name=TASK,
            task_kwargs={
                "video_id": video_id,
                "queue": row.queue,
                "alone": row.suspect,
                "urgent": lane != row.queue,
            },
            queue=lane,
            priority=-QUEUES.index(row.queue),
            queueing_lock=_key(lane, video_id),
            lock=None,
        )
        for (lane, video_id), row in ready.items()
    ]
    JobManager(SyncPsycopgConnector()).batch_defer_jobs(jobs, connection=driver(connection))
