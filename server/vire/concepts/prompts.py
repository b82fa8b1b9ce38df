"""A concept as descriptions of what it is and what it is not."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Prompts:
    present: tuple[str, ...]
    absent: tuple[str, ...]


def prompts_digest(concepts: Sequence[Prompts]) -> str:
    return hashlib.sha256(repr(tuple(concepts)).encode()).hexdigest()[:16]
