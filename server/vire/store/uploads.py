"""Examples from outside the library."""

from collections.abc import Mapping

from sqlalchemy import Connection

from vire.errors import NotFound


def upload_blocks(
    connection: Connection, upload_id: str, versions: Mapping[str, str]
) -> tuple[int, dict[str, bytes]]:
    """Its number of shots, and its packed features by name; other versions are passed over."""
    raise NotFound(f"There is no upload {upload_id}.")
