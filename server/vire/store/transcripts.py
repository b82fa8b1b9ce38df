"""Transcripts that people have given, and what the stages found in their place."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import Any

from sqlalchemy import Connection, delete, exists, select
from sqlalchemy.dialects.postgresql import insert

from vire.analysis.transcript import Segment, Source
from vire.store.tables.index import videos
from vire.store.tables.transcripts import given_transcripts, shelved_transcripts

Transcript = Mapping[Source, Sequence[Segment]]


def _of(video_id: int) -> Any:
    return select(videos.c.digest).where(videos.c.id == video_id).scalar_subquery()


def has_given(connection: Connection, video_id: int) -> bool:
    own = exists().where(given_transcripts.c.digest == _of(video_id))
    return bool(connection.scalar(select(own)))


def given_transcript(connection: Connection, video_id: int) -> Transcript | None:
    own = select(given_transcripts.c.segments).where(given_transcripts.c.digest == _of(video_id))
    stored = connection.scalar(own)
    return None if stored is None else {source: _read(rows) for source, rows in stored.items()}


def save_given(connection: Connection, video_id: int, transcript: Transcript) -> None:
    drop_given(connection, video_id)
    rows = {source: _written(segments) for source, segments in transcript.items()}
    connection.execute(insert(given_transcripts).values(digest=_of(video_id), segments=rows))


def drop_given(connection: Connection, video_id: int) -> bool:
    """Returns whether there was one."""
    own = given_transcripts.c.digest == _of(video_id)
    return bool(connection.execute(delete(given_transcripts).where(own)).rowcount)


def shelve(
    connection: Connection, video_id: int, source: Source, segments: Sequence[Segment]
) -> None:
    unshelve(connection, video_id, source)
    values = {"video_id": video_id, "source": source, "segments": _written(segments)}
    connection.execute(insert(shelved_transcripts).values(values))


def unshelve(connection: Connection, video_id: int, source: Source) -> list[Segment] | None:
    shelf = shelved_transcripts.c
    taken = delete(shelved_transcripts).where(shelf.video_id == video_id, shelf.source == source)
    rows = connection.scalar(taken.returning(shelf.segments))
    return None if rows is None else _read(rows)


def _written(segments: Sequence[Segment]) -> list[tuple]:
    return [astuple(segment) for segment in segments]


def _read(rows: Sequence[list]) -> list[Segment]:
    return [
        Segment(start, end, text, language, speaker, track, tuple(map(tuple, marks)))
        for start, end, text, language, speaker, track, marks in rows
    ]
