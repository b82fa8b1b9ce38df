"""The kinds of value in a study's plan."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from vire.forms import ONE_LINE, STORABLE

Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=ONE_LINE),
]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=20_000, pattern=STORABLE)
]

_UNITS = {"": 1, "m": 1, "s": 1 / 60, "h": 60}
_WITH_UNIT = re.compile(
    r"(\d+(?:[.,]\d{1,2}|\.\d+)?)\s*(|m|mins?|minutes?|s|secs?|seconds?|h|hours?)"
)


class Written(BaseModel):
    """A part of a plan."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, serialize_by_alias=True, allow_inf_nan=False
    )


def lower_case(given: Any) -> Any:
    return given.strip().lower() if isinstance(given, str) else given


def refuse_repeats(names: Iterable[str], kind: str) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"the {kind} {repeated[0][:80]!r} is there twice")


def _minutes(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)", given.strip()):
        return int(clock[1]) + int(clock[2]) / 60
    if amount := _WITH_UNIT.fullmatch(lower_case(given)):
        return float(amount[1].replace(",", ".")) * _UNITS[amount[2][:1]]
    raise ValueError("write minutes, as 12, 12:30 or 90 s")


Minutes = Annotated[
    float, Field(ge=0, le=24 * 60), BeforeValidator(_minutes, json_schema_input_type=float | str)
]
