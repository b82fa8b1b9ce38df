"""YAML as people write it.

Every value is read as text, and a model's fields say what it means. So a topic `012` keeps its
zero, a choice `no` stays a word, and a limit of `12:00` is twelve minutes and not 720.
"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

import yaml

from vire.errors import VireError

_MOST_VALUES = 50_000
_MOST_CHARACTERS = 1 << 20
_DEEPEST = 12
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED = re.compile(r"(?:^|(?<=[:-]))[ \xa0]+", re.MULTILINE)

Place = tuple[str | int, ...]


class YamlReader:
    """Builds plain values from YAML's nodes, so that no tag can make an object."""

    def __init__(self, lists: Collection[str], name_of: Callable[[str], str] = str.strip) -> None:
        """Under a name in `lists`, a lone value is a list of one."""
        self._lists, self._name_of = lists, name_of
        self._lines: dict[Place, int] = {}
        self._size = 0

    def read(self, text: str) -> Any:
        text = _PASTED.sub(lambda gap: " " * len(gap[0]), text)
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
            raise VireError("It is nested too deeply.") from None
        return root and self._value(root, ())

    def line_of(self, place: Sequence[str | int]) -> int | None:
        """Of the value there, or else of the nearest that holds it."""
        lines = (self._lines.get(tuple(place[:n])) for n in range(len(place), 0, -1))
        return next(filter(None, lines), None)

    def _value(self, node: yaml.Node, place: Place) -> Any:
        line = self._lines.setdefault(place, node.start_mark.line + 1)
        self._size += len(node.value) if isinstance(node, yaml.ScalarNode) else 0
        # An alias is counted each time that it is used.
        is_large = len(self._lines) > _MOST_VALUES or self._size > _MOST_CHARACTERS
        if is_large or len(place) > _DEEPEST:
            raise VireError(f"line {line}: the file is too large, or its aliases make it so.")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(each, (*place, n)) for n, each in enumerate(node.value)]
        assert isinstance(node, yaml.ScalarNode)
        if node.style is None and node.value in ("", "~", "null"):
            return None
        return [node.value] if place and place[-1] in self._lists else node.value

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise VireError(f"line {line}: a field's name must be a word.")
            name = self._name_of(key.value)[:100]
            if name in fields:
                raise VireError(f"line {line}: {name} is given twice.")
            self._lines[*place, name] = line
            fields[name] = self._value(value, (*place, name))
        merged = fields.pop("<<") if isinstance(fields.get("<<"), dict) else {}
        return merged | {name: value for name, value in fields.items() if value is not None}
