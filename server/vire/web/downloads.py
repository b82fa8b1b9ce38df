"""Text as a file to save."""

from urllib.parse import quote

from fastapi import Response


def text_file(content: str | bytes, name: str, media_type: str = "text/plain") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    headers = {"Content-Disposition": disposition}
    return Response(content, media_type=f"{media_type}; charset=utf-8", headers=headers)
