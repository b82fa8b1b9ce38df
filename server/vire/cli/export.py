"""`vire export`."""


def export() -> None:
    """Export."""
