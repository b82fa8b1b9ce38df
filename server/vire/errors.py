"""Errors whose message is written for the user."""


class VireError(Exception):
    """Something the user can understand and act on; shown without a traceback."""


class NotFound(VireError):
    """The shot, video or file asked for does not exist."""
