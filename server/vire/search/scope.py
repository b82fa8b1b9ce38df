"""What a reader may use and see."""

from dataclasses import dataclass
from typing import Literal

Field = Literal["path", "transcript", "catalogue"]


@dataclass(frozen=True)
class Scope:
    """It names what is withheld, so that a new expert or field reaches the owner by itself."""

    barred_experts: frozenset[str] = frozenset()
    hidden_fields: frozenset[Field] = frozenset()

    def shows(self, field: Field) -> bool:
        return field not in self.hidden_fields


OWNER = Scope()
