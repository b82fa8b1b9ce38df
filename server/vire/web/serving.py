"""Running the server: the socket, the threads beside it, and its notice to other commands."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import uvicorn

from vire.concepts.vocabulary import Vocabulary
from vire.errors import VireError
from vire.indexing.background import BackgroundIndexer
from vire.indexing.folders.watcher import Watcher
from vire.indexing.scans.exclusions import bring_back
from vire.search.live import LiveSnapshot
from vire.search.warming import warm_up
from vire.store.database import Database
from vire.store.notice import Notice, announced
from vire.web.access.exposure import Address, Exposure
from vire.web.app import create_app
from vire.web.tuning import keep_memory_tidy

DEFAULT_PORT = 8473
_PORTS_TRIED = 20
_WARMING_PATIENCE = 8
# Longer than clients and proxies keep an idle connection (httpx 5 s, nginx 60 s). A request that
# is sent just as the server closes one is lost.
_IDLE_SECONDS = 75


def listen(address: Address, port: int | None) -> socket.socket:
    """Without a port, the first free one from DEFAULT_PORT."""
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    both = address.version == 6 and address.is_unspecified and socket.has_dualstack_ipv6()
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            listener = socket.create_server(
                (str(address), candidate), family=family, dualstack_ipv6=both
            )
        except OSError as error:
            cause = error.strerror
        else:
            # Accepted sockets inherit this; without it, each reply waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise VireError(
        f"Cannot listen on port {ports[0]} of {address}: {cause}. Choose another --port or --host."
    )


def serve(
    listener: socket.socket,
    exposure: Exposure,
    database: Database,
    paths: Sequence[Path],
    queues: Sequence[str],
    takes_jobs: bool,
    on_ready: Callable[[Exposure], None],
) -> None:
    """Returns after Ctrl-C or SIGTERM. `on_ready` learns the port."""
    exposure = replace(exposure, port=listener.getsockname()[1])
    live, stopping = LiveSnapshot(database, Vocabulary), threading.Event()
    files = [path for path in paths if not path.is_dir()]
    bring_back(database, files)
    watcher = Watcher(database, files, queues)
    indexer = BackgroundIndexer(database, queues if takes_jobs else (), watcher)
    app = create_app(live, watcher, exposure)
    config = uvicorn.Config(
        app,
        # At any lower level, the personal links of a study would be logged.
        log_level="warning",
        ws="none",
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=1,
        ssl_certfile=exposure.certificate,
        ssl_keyfile=exposure.key,
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    warming = threading.Thread(target=warm_up, args=[live, stopping], daemon=True)
    try:
        with indexer.running(), announced(Notice(exposure.local_url, app.state.door.secret)):
            for chore in (live.follow, keep_memory_tidy):
                threading.Thread(target=chore, args=[stopping], daemon=True).start()
            warming.start()
            on_ready(exposure)
            uvicorn.Server(config).run([listener])
    finally:
        stopping.set()
        # A thread that comes back from a network's C++ while Python exits aborts the process.
        if warming.is_alive():
            warming.join(_WARMING_PATIENCE)


def _is_news(record: logging.LogRecord) -> bool:
    """An open player holds its request until shutdown cuts it off, which is no error."""
    cut_off = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not cut_off and "timeout graceful shutdown" not in record.getMessage()
