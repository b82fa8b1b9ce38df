"""The patterns that text in requests and files must match, each with words for its error."""

DEMANDS: dict[str, str] = {}
"""By pattern."""


def form(pattern: str, demand: str) -> str:
    """Returns the pattern, for a field's constraints. `demand` goes on from "it should"."""
    DEMANDS[pattern] = demand
    return pattern


# PostgreSQL cannot store that character.
STORABLE = form(r"^[^\x00]*$", "have no NUL character")
ONE_LINE = form(r"^[^\x00-\x1f\x7f-\x9f]*$", "be one line, without tabs or control characters")
DIGEST = form("^([0-9a-f]{2}){1,64}$", "be a digest: an even number of the digits 0-9 and a-f")
RANDOM_ID = form("^[0-9a-f]{32}$", "be 32 of the digits 0-9 and a-f")
