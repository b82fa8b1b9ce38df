"""Responses that a browser saves as a file."""

from urllib.parse import quote

from fastapi import Response


def download(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    return Response(content, media_type=media_type, headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
