"""What the server asks a decoder for."""

from dataclasses import dataclass
from typing import Literal

FRAMES_IN_STRIP = 10


@dataclass(frozen=True)
class Request:
    kind: Literal["video", "still", "sound"]
    origin: float
    duration: float
    """These three are as indexing found them."""
    start: float = 0.0
    """Seconds from the first frame shown."""
    track: str | None = None
    """`stream[.channel]`, counted from 0 among the sound streams. Without it, the first."""


def last_piece(duration: float) -> int:
    """Piece n is second n of a file. A short remainder belongs to the piece before it."""
    return max(0, int(duration - 0.5))
