"""What the library holds, and what indexing has left to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, distinct, func, select

from vire.names import printable
from vire.store.files import locations_of
from vire.store.generations import among
from vire.store.stages import State
from vire.store.tables.index import locations, stages

_UNDER_WAY = (State.PENDING, State.RUNNING)


@dataclass(frozen=True)
class Backlog:
    stage: str
    videos: int
    bytes: int
    """Of files still to be read: the best guide to the time left."""


@dataclass(frozen=True)
class StageNote:
    """A stage that is running, or that has something to say."""

    video: int
    name: str
    path: str
    stage: str
    state: State
    message: str | None
    share: float | None


def count_videos_in(connection: Connection, states: Sequence[State]) -> int:
    videos = select(func.count(distinct(stages.c.video_id)))
    return connection.execute(videos.where(stages.c.state.in_(states))).scalar_one()


def backlogs(connection: Connection) -> list[Backlog]:
    size = select(func.max(locations.c.size)).where(locations.c.video_id == stages.c.video_id)
    left = func.sum(size.scalar_subquery() * (1 - func.coalesce(stages.c.share, 0)))
    unfinished = select(stages.c.name, func.count(), left).where(stages.c.state.in_(_UNDER_WAY))
    rows = connection.execute(unfinished.group_by(stages.c.name).order_by(stages.c.name))
    return [Backlog(name, videos, round(size or 0)) for name, videos, size in rows]


def running_stages(connection: Connection) -> list[StageNote]:
    return _notes(connection, stages.c.state == State.RUNNING, limit=None)


def problems(connection: Connection, limit: int | None) -> list[StageNote]:
    """Stages that failed, are blocked, or were done with a reservation; failures first."""
    return _notes(connection, stages.c.message.is_not(None), limit)


def problems_of(
    connection: Connection, video_ids: Sequence[int], queues: Sequence[str]
) -> list[StageNote]:
    chosen = among(stages.c.video_id, video_ids) & among(stages.c.queue, queues)
    return _notes(connection, chosen & stages.c.message.is_not(None), limit=None)


def _notes(
    connection: Connection, which: ColumnElement[bool], limit: int | None
) -> list[StageNote]:
    order = (stages.c.state != State.FAILED, stages.c.video_id, stages.c.name)
    rows = connection.execute(select(stages).where(which).order_by(*order).limit(limit)).all()
    places = locations_of(connection, [row.video_id for row in rows]) if rows else {}
    return [
        StageNote(
            row.video_id,
            printable(place.file.name),
            printable(place.file),
            row.name,
            State(row.state),
            row.message or row.activity,
            row.share,
        )
        for row in rows
        for place in places[row.video_id][: None if row.state == State.FAILED else 1]
    ]
