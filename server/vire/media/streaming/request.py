"""What the server asks a conversion for."""

from dataclasses import dataclass
from typing import Literal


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
