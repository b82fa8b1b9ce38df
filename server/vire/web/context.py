"""What routes depend on: the open library, and the reader's scope."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request

from vire.indexing.background import BackgroundIndexer
from vire.search.browsing import Browser
from vire.search.live import LiveSnapshot
from vire.search.scope import OWNER, Scope
from vire.store.database import Database


@dataclass(frozen=True)
class Library:
    database: Database
    live: LiveSnapshot
    browser: Browser
    indexer: BackgroundIndexer | None


async def open_library(request: Request) -> Library:
    return request.app.state.library


async def reader_scope() -> Scope:
    """Whoever reaches the loopback address is the owner."""
    return OWNER


OpenLibrary = Annotated[Library, Depends(open_library)]
ReaderScope = Annotated[Scope, Depends(reader_scope)]
PathId = Annotated[int, Path(ge=1, lt=1 << 63)]
