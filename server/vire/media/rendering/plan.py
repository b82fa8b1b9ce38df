"""What the child process is asked for, and what it finds. Importing this loads no decoder."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Contents:
    """What a file holds, beyond what indexing keeps."""

    channels: list[int]
    """Of each sound stream."""
    sample_rate: int = 48_000
    variable_rate: bool = False
    starts_late: bool = False
    recorded_at: float = 0.0
    """Seconds from midnight to the first sample, in Broadcast Wave."""


@dataclass(frozen=True)
class Piece:
    file: Path
    kind: Literal["video", "still", "sound"]
    origin: float
    duration: float
    """These three are as indexing found them."""
    start: float
    end: float
    frames: int
    """Its length in the output."""
    modified: int | None = None
    """The file's time, in nanoseconds, when the piece was planned."""


@dataclass(frozen=True)
class Film:
    """One file to make."""

    name: str
    pieces: list[Piece]
    rate: Fraction
    size: tuple[int, int] | None
    """None for sound alone."""
    sound: Literal["none", "stereo", "tracks"]
    """`tracks` keeps all those of its only piece."""
    timecode: str | None = None


@dataclass(frozen=True)
class Job:
    films: list[Film]
    folder: Path
    archive: str | None = None
    """The name of a zip file that takes the films in."""
