"""Who a personal link's token stands for, and what they may use at this moment."""

from dataclasses import dataclass

from vire.search.scope import Scope
from vire.store.database import Database

COOKIE = "vire_participant"


@dataclass(frozen=True)
class Admitted:
    participant: int
    scope: Scope
    working: bool
    """On a topic whose time has not run out. Only then may they search."""


def admit(database: Database, token: str) -> Admitted | None:
    """None for a token that is nobody's. It is called for each of their requests."""
    return None
