"""What is known about each video from outside its picture and sound."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from sqlalchemy import Connection


@dataclass(frozen=True)
class Recorded:
    date: str
    """ISO 8601, as exact as it is known."""
    source: Literal["catalogue", "tags", "file"]


@dataclass(frozen=True)
class Entry:
    external_id: str | None = None
    fields: dict[str, str] = field(default_factory=dict)
    recorded: Recorded | None = None


def entries_of(connection: Connection, video_ids: Sequence[int]) -> dict[int, Entry]:
    return dict.fromkeys(video_ids, Entry())


def videos_described(connection: Connection, values: Mapping[str, Sequence[str]]) -> list[int]:
    """Those that have one of its values in each of the fields."""
    return []


def videos_recorded(connection: Connection, first: date | None, last: date | None) -> list[int]:
    return []
