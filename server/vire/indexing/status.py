"""The library at a glance, as REST and the command line give it."""

from dataclasses import dataclass

from vire.store import status
from vire.store.database import Database
from vire.store.stages import UNFINISHED, State
from vire.store.status import Backlog, StageNote
from vire.store.videos import count_indexed


@dataclass(frozen=True)
class Status:
    videos: int
    shots: int
    seconds: float
    pending: int
    """Videos with a stage still to do."""
    failed: int
    backlog: list[Backlog]
    running: list[StageNote]
    problems: list[StageNote]


def library_status(database: Database, most_problems: int | None) -> Status:
    with database.read() as connection:
        return Status(
            *count_indexed(connection),
            pending=status.count_videos_in(connection, UNFINISHED),
            failed=status.count_videos_in(connection, [State.FAILED]),
            backlog=status.backlogs(connection),
            running=status.running_stages(connection),
            problems=status.problems(connection, limit=most_problems),
        )
