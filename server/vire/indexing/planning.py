"""The one place that decides which stages are missing or stale."""

from collections.abc import Sequence

from sqlalchemy import Connection

from vire.indexing.jobs import defer_ready
from vire.indexing.stages.registry import FIRST, STAGES
from vire.indexing.stages.stage import Stage, Surroundings
from vire.store.database import Database
from vire.store.files import all_video_ids, folder_languages, locations_of
from vire.store.holding import held_videos
from vire.store.locks import Lock, hold
from vire.store.stages import State, make_pending, stage_records


def queue_stale(
    connection: Connection, video_ids: Sequence[int], queues: Sequence[str], retry: bool = False
) -> None:
    """Queue what is missing from `queues`, and what is out of date in any queue.

    The videos of a running study wait until a scan after its end.
    """
    video_ids = sorted(set(video_ids) - held_videos(connection, video_ids))
    records, languages = stage_records(connection, video_ids), folder_languages(connection)
    try_again = (State.BLOCKED, State.FAILED) if retry else (State.BLOCKED,)
    stale, stamps = [], dict[object, dict[str, str]]()
    for video_id, places in locations_of(connection, video_ids).items():
        around = Surroundings(places, languages)
        # Most videos have the same ones, and working them out costs more than all the rest.
        if (bearing := around.bearing) not in stamps:
            stamps[bearing] = {name: stage.stamp(around) for name, stage in STAGES.items()}
        for stage in STAGES.values():
            record = records.get((video_id, stage.name))
            if record is None and stage.queue not in queues:
                continue
            stamp = stamps[bearing][stage.name]
            if record is None or record.stamp != stamp or record.state in try_again:
                stale.append(_pending(video_id, stage, stamp))
    if stale:
        make_pending(connection, stale)
        defer_ready(connection, sorted({row["video_id"] for row in stale}))


def queue_outdated(database: Database) -> None:
    """After an upgrade or a change of model, across the whole library."""
    with database.write() as connection:
        hold(connection, Lock.FILES)
        queue_stale(connection, all_video_ids(connection), queues=())


def _pending(video_id: int, stage: Stage, stamp: str) -> dict:
    waits_for = sorted({FIRST.name, *stage.inputs} - {stage.name})
    names = {"name": stage.name, "queue": stage.queue, "waits_for": waits_for}
    return {"video_id": video_id, "stamp": stamp, **names}
