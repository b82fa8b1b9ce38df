"""Whoever made a request."""

from dataclasses import dataclass

from vire.errors import NotFound, VireError
from vire.search.scope import Role, Scope


class NotLoggedIn(VireError):
    """There is no credential, or a wrong one."""


@dataclass(frozen=True)
class Reader:
    role: Role | None
    """None if they have not logged in."""
    scope: Scope
    name: str | None = None
    """Of their token."""
    working: bool = False
    """A participant on a topic whose time has not run out."""


STRANGER = Reader(None, Scope(role="participant", videos=frozenset()))


def check_video(scope: Scope, video_id: int) -> None:
    """One outside the scope cannot be told from one that does not exist."""
    if scope.videos is not None and video_id not in scope.videos:
        raise NotFound(f"There is no video {video_id}.")
