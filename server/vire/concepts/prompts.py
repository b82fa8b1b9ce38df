"""A concept as descriptions of what it is and what it is not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prompts:
    present: tuple[str, ...]
    absent: tuple[str, ...]
