"""How long-running work says how far it has come."""

from collections.abc import Callable

Report = Callable[[str, float | None], None]
"""Called with what is being done and the share of it that is done, if that is known."""


def unreported(activity: str, share: float | None) -> None:
    """The `Report` for callers that show nothing."""
