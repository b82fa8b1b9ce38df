"""What the three stages that find text share: storing it with its term index."""

from collections.abc import Sequence

from sqlalchemy import Connection

from vire.analysis.transcript import Segment, Source
from vire.analysis.words import block
from vire.indexing.stages.stage import Outcome, Task
from vire.store.blocks import delete_blocks, save_block
from vire.store.segments import replace_segments, segments_of


def words_outcome(
    task: Task, source: Source, segments: Sequence[Segment], reservation: str | None = None
) -> Outcome:
    if not segments and not stored_text(task, source):
        return Outcome(reservation=reservation)
    ordered = block.in_reading_order(segments)
    packed = block.pack(ordered, on_screen=source == "screen-text")

    def save(connection: Connection) -> None:
        replace_segments(connection, task.video_id, source, ordered)
        if ordered:
            save_block(connection, task.video_id, source, block.VERSION, packed)
        else:
            delete_blocks(connection, task.video_id, [source])

    return Outcome(save, reservation)


def stored_text(task: Task, source: Source) -> list[Segment]:
    with task.database.read() as connection:
        return [segment for _, segment in segments_of(connection, task.video_id, [source])]
