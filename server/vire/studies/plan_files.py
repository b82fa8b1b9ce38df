"""A plan as a file: YAML, or JSON.

Every value is read as text, and the plan's fields say what it means. So a topic `012` keeps its
zero, a choice `no` stays a word, and a limit of `12:00` is twelve minutes and not 720.
"""

import difflib
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import yaml
from pydantic import ValidationError

from vire.analysis.text import decode
from vire.errors import VireError, describe_invalid
from vire.studies.plan import Plan
from vire.studies.questionnaire import Question
from vire.studies.variants import Variant

LARGEST_PLAN = 1 << 20
_MOST_VALUES = 50_000
_DEEPEST = 12
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED = re.compile(r"(?:^|(?<=[:-]))[ \xa0]+", re.MULTILINE)
_LISTS = {"topics", "practice", "variants", "folders", "enable", "disable", "concepts"}
_FIELDS = [f.alias or n for kind in (Plan, Variant, Question) for n, f in kind.model_fields.items()]

Place = tuple[str | int, ...]


def read_plan(data: bytes) -> Plan:
    try:
        text = decode(data)
    except VireError as error:
        raise VireError(f"The plan cannot be read: {error}.") from None
    reader = _Reader()
    given = _as_json(text) or reader.read(_PASTED.sub(lambda gap: " " * len(gap[0]), text))
    if not isinstance(given, dict):
        raise VireError("A plan is lines of `field: value`; `vire study example` prints one.")
    try:
        return Plan.model_validate(given)
    except ValidationError as error:
        raise VireError("; ".join(map(reader.describe, error.errors()[:5]))) from None


def write_plan(plan: Plan) -> str:
    """With every setting spelled out, but only what is particular about variants and questions."""
    fields = plan.model_dump(exclude_none=True)
    fields["variants"] = [
        {"name": each.name, "preset": each.preset} | each.model_dump(exclude_defaults=True)
        for each in plan.variants
    ]
    fields["questionnaire"] = [q.model_dump(exclude_defaults=True) for q in plan.questionnaire]
    kept = {name: v for name, v in fields.items() if v != [] or name == "questionnaire"}
    written = yaml.dump(kept, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100)
    return written.replace("\xa0", "\\_")


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.Node:
        # Unquoted, these would be read back as line ends or plain spaces.
        style = '"' if set(text) & set("\x85\u2028\u2029\xa0") else "|" if "\n" in text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_number(self, number: float) -> yaml.Node:
        return self.represent_int(int(number)) if number % 1 == 0 else self.represent_float(number)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(float, _Dumper.represent_number)


def _as_json(text: str) -> Any:
    """PyYAML refuses JSON that is indented with tabs, and splits its escaped emoji."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


class _Reader:
    """Builds plain values from YAML's nodes, so that no tag can make an object."""

    def __init__(self) -> None:
        self._lines: dict[Place, int] = {}
        self._size = 0

    def read(self, text: str) -> Any:
        try:
            root = yaml.compose(text, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            advice = "Indent with spaces, and put text that holds a colon in quotes."
            raise VireError(f"line {line}: {error.problem}. {advice}") from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise VireError(f"line {line}: it holds a control character.") from None
        except RecursionError:
            raise VireError("The plan is nested too deeply.") from None
        return root and self._value(root, ())

    def describe(self, problem: Mapping[str, Any]) -> str:
        place = tuple(step for step in problem["loc"] if step not in ("in short", "in full"))
        lines = (self._lines.get(place[:n]) for n in range(len(place), 0, -1))
        line = next(filter(None, lines), None)
        counted = [step + 1 if isinstance(step, int) else step for step in place]
        message = describe_invalid([{**problem, "loc": counted}])
        if problem["type"] == "extra_forbidden":
            near = difflib.get_close_matches(str(place[-1]), _FIELDS, 1)
            message += f" (did you mean {near[0]}?)" if near else ""
        return f"line {line}, {message}" if line else message

    def _value(self, node: yaml.Node, place: Place) -> Any:
        line = self._lines.setdefault(place, node.start_mark.line + 1)
        self._size += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        # An alias is counted each time that it is used.
        if len(self._lines) > _MOST_VALUES or self._size > LARGEST_PLAN or len(place) > _DEEPEST:
            raise VireError(f"line {line}: the plan is too large, or its aliases make it so.")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(each, (*place, n)) for n, each in enumerate(node.value)]
        assert isinstance(node, yaml.ScalarNode)
        if node.style is None and node.value in ("", "~", "null"):
            return None
        return [node.value] if place and place[-1] in _LISTS else node.value

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise VireError(f"line {line}: a field's name must be a word.")
            name = key.value.strip().lower().replace("-", "_").replace(" ", "_")[:100]
            if name in fields:
                raise VireError(f"line {line}: {name} is given twice.")
            self._lines[*place, name] = line
            fields[name] = self._value(value, (*place, name))
        merged = fields.pop("<<") if isinstance(fields.get("<<"), dict) else {}
        return merged | {name: value for name, value in fields.items() if value is not None}
