"""Running the server: the socket, the threads beside it, and its notice to other commands."""

import asyncio
import ipaddress
import logging
import socket
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from vire.concepts.vocabulary import Vocabulary
from vire.errors import VireError
from vire.indexing.background import BackgroundIndexer
from vire.indexing.folders import add_folders, bring_back
from vire.indexing.watching import Watcher
from vire.search.live import LiveSnapshot
from vire.search.warming import warm_up
from vire.store.database import Database
from vire.web.app import create_app
from vire.web.notice import announced

DEFAULT_PORT = 8473
_PORTS_TRIED = 20


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the first free one from DEFAULT_PORT."""
    address = _loopback_address(host)
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            listener = socket.create_server((str(address), candidate), family=family)
        except OSError as error:
            cause = error.strerror
        else:
            # Accepted sockets inherit this; without it, each reply waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise VireError(f"Cannot listen on port {ports[0]}: {cause}. Choose another with --port.")


def _loopback_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    with suppress(ValueError):
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
        if address.is_loopback:
            return address
    raise VireError(
        f"VIRE has no log-in, so it listens only on this machine, not on {host}. "
        "To reach it from another, use an SSH tunnel."
    )


def serve(
    listener: socket.socket,
    database: Database,
    paths: Sequence[Path],
    queues: Sequence[str],
    on_ready: Callable[[str], None],
) -> None:
    """Returns after Ctrl-C or SIGTERM. `on_ready` is given the address."""
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    live, stopping = LiveSnapshot(database, Vocabulary), threading.Event()
    add_folders(database, paths, queues)
    files = [path for path in paths if not path.is_dir()]
    bring_back(database, files)
    watcher = Watcher(database, files, queues)
    indexer = BackgroundIndexer(database, queues, watcher)
    config = uvicorn.Config(
        create_app(live, watcher), log_level="warning", ws="none", timeout_graceful_shutdown=1
    )
    logging.getLogger("uvicorn.error").addFilter(_is_news)
    try:
        with indexer.running(), announced(url):
            for work in (live.follow, lambda event: warm_up(live, event)):
                threading.Thread(target=work, args=[stopping], daemon=True).start()
            on_ready(url)
            uvicorn.Server(config).run([listener])
    finally:
        stopping.set()


def _is_news(record: logging.LogRecord) -> bool:
    """An open player holds its request until shutdown cuts it off, which is no error."""
    cut_off = record.exc_info and record.exc_info[0] is asyncio.CancelledError
    return not cut_off and "timeout graceful shutdown" not in record.getMessage()
