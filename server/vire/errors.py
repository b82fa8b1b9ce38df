"""Errors whose message is written for the user."""

from collections.abc import Mapping, Sequence
from typing import Any

_REQUEST_PARTS = ("body", "query", "path")


class VireError(Exception):
    """Something the user can understand and act on; shown without a traceback."""


class NotFound(VireError):
    """The shot, video or file asked for does not exist."""


class Forbidden(VireError):
    """The reader's role or study variant does not allow it."""


def describe_invalid(problems: Sequence[Mapping[str, Any]]) -> str:
    """Pydantic's findings as one line."""

    def describe(problem: Mapping[str, Any]) -> str:
        if problem["type"] == "json_invalid":
            return f"the body is not valid JSON: {problem['ctx']['error']}"
        place = ".".join(str(step) for step in problem["loc"] if step not in _REQUEST_PARTS)
        unknown = problem["type"] == "extra_forbidden"
        message = "unknown field" if unknown else problem["msg"].removeprefix("Value error, ")
        if isinstance(problem.get("input"), bytes):
            message = "send JSON, with the header Content-Type: application/json"
        return f"{place}: {message}" if place else message

    return "; ".join(map(describe, problems[:5]))
