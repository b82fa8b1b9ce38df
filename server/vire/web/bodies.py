"""Requests whose body is a file, and may be larger than others."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi import Request

from vire.web.guard import allow_body


def file_body(description: str) -> dict[str, Any]:
    """For a route's `openapi_extra`."""
    content = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    return {"requestBody": {"description": description, "required": True, "content": content}}


def body_pieces(request: Request, largest: int) -> AsyncIterator[bytes]:
    allow_body(request.scope, largest)
    return request.stream()


async def whole_body(request: Request, largest: int) -> bytes:
    return b"".join([piece async for piece in body_pieces(request, largest)])
