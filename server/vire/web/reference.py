"""The OpenAPI document, reduced to what the reference page shows."""

import json
from dataclasses import dataclass
from typing import Any

Schema = dict[str, Any]
TypeName = list[tuple[str, bool]]
"""Pieces of text, each with whether it names an object that the page describes."""

_LIMITS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} items",
}


@dataclass(frozen=True)
class Field:
    name: str
    type: TypeName
    required: bool
    description: str
    limits: list[str]


@dataclass(frozen=True)
class Operation:
    id: str
    method: str
    path: str
    description: str
    parameters: list[Field]
    body: TypeName
    body_fields: list[Field]
    example: str | None
    answer: TypeName


@dataclass(frozen=True)
class Reference:
    version: str
    groups: dict[str, list[Operation]]
    objects: dict[str, list[Field]]


def describe_api(document: Schema) -> Reference:
    schemas = document["components"]["schemas"]
    groups: dict[str, list[Operation]] = {}
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            described = _operation(method, path, operation, schemas)
            groups.setdefault(operation["tags"][0], []).append(described)
    objects = {name: _fields(schema) for name, schema in schemas.items()}
    return Reference(document["info"]["version"], groups, objects)


def _operation(method: str, path: str, operation: Schema, schemas: Schema) -> Operation:
    body = _json_schema(operation.get("requestBody", {})) or {}
    body_schema = schemas.get(_named(body), {})
    success = next(answer for code, answer in operation["responses"].items() if code[0] == "2")
    answer = _json_schema(success)
    files = ", ".join(success.get("content", {})) or "a file"
    return Operation(
        id=operation["operationId"],
        method=method.upper(),
        path=path,
        description=operation.get("description", ""),
        parameters=[
            _field(each["name"], each["schema"], each["required"])
            for each in operation.get("parameters", [])
        ],
        body=_type(body) if body else [],
        body_fields=_fields(body_schema),
        example=next(map(json.dumps, body_schema.get("examples", [])), None),
        answer=_type(answer) if answer else [(files, False)],
    )


def _json_schema(message: Schema) -> Schema | None:
    return message.get("content", {}).get("application/json", {}).get("schema")


def _named(schema: Schema) -> str:
    return schema.get("$ref", "").rpartition("/")[2]


def _fields(schema: Schema) -> list[Field]:
    if "enum" in schema:
        return [_field("value", schema, required=True)]
    required = schema.get("required", [])
    return [_field(name, s, name in required) for name, s in schema.get("properties", {}).items()]


def _field(name: str, schema: Schema, required: bool) -> Field:
    limits = [
        wording.format(f"{option[key]:,.15g}")
        for option in schema.get("anyOf", [schema])
        for key, wording in _LIMITS.items()
        if key in option
    ]
    if schema.get("default") not in (None, {}, []):
        limits.insert(0, f"default {json.dumps(schema['default'])}")
    return Field(name, _type(schema), required, schema.get("description", ""), limits)


def _type(schema: Schema) -> TypeName:
    if name := _named(schema):
        return [(name, True)]
    if "anyOf" in schema:
        return _joined(schema["anyOf"], " | ")
    if "enum" in schema:
        return [(" | ".join(map(json.dumps, schema["enum"])), False)]
    if "prefixItems" in schema:
        return [("[", False), *_joined(schema["prefixItems"], ", "), ("]", False)]
    if "items" in schema:
        return [("list of ", False), *_type(schema["items"])]
    if isinstance(values := schema.get("additionalProperties"), dict):
        return [("map to ", False), *_type(values)]
    return [(schema.get("type", "any"), False)]


def _joined(schemas: list[Schema], separator: str) -> TypeName:
    return [piece for schema in schemas for piece in [(separator, False), *_type(schema)]][1:]
