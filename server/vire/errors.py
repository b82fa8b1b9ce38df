"""Errors whose message is written for the user."""

from collections.abc import Mapping, Sequence
from typing import Any

from vire.forms import DEMANDS

_REQUEST_PARTS = ("body", "query", "path")
_PLAINER = {
    "extra_forbidden": "unknown field",
    "model_attributes_type": "Input should be an object with fields",
}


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
        steps = [str(step) for step in problem["loc"]]
        # Only the first names the request's part: a field may be called query or path too.
        place = ".".join(steps[1:] if steps and steps[0] in _REQUEST_PARTS else steps)
        message = _PLAINER.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        if demand := DEMANDS.get(problem.get("ctx", {}).get("pattern")):
            message = f"it should {demand}"
        has_no_body = problem["type"] == "missing" and steps == ["body"]
        if has_no_body or isinstance(problem.get("input"), bytes):
            message = "send JSON, with the header Content-Type: application/json"
        return f"{place}: {message}" if place else message

    return "; ".join(map(describe, problems[:5]))
