"""Responses that a browser saves as a file."""

from urllib.parse import quote

from fastapi import Response


def download(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
