"""Indexing that goes on while the server runs: scan, work, and scan again on each change."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import watchfiles

from vire.errors import VireError
from vire.indexing.folders import own_folders
from vire.indexing.model_choice import check_models_unchanged
from vire.indexing.planning import queue_outdated
from vire.indexing.scanning import Scan
from vire.indexing.supervisor import Supervisor
from vire.names import printable
from vire.store.database import DISCONNECTED, Database

_TEND_EVERY = 0.5
_FIRST_RETRY = 2.0
_GATHER_MILLISECONDS = 1000
# Network shares send no events, and a model or disk that was away may be back.
_RESCAN_EVERY = 300.0

log = logging.getLogger(__name__)


class BackgroundIndexer:
    def __init__(self, database: Database, paths: Sequence[Path], queues: Sequence[str]) -> None:
        self.scanning = bool(paths)
        """True until a scan has queued everything, files still being copied included."""
        self._database = database
        self._paths = paths
        self._queues = queues
        self._stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator["BackgroundIndexer"]:
        supervising = threading.Thread(target=self._supervise, name="supervisor")
        # A scan may be stuck on a slow disk, and is safe to abandon.
        watching = threading.Thread(target=self._persist, args=[self._watch], daemon=True)
        supervising.start()
        watching.start()
        try:
            yield self
        finally:
            self._stopping.set()
            supervising.join()
            watching.join(timeout=2)

    def _supervise(self) -> None:
        supervisor = Supervisor(self._database, self._queues)

        def tend() -> None:
            while not self._stopping.wait(_TEND_EVERY):
                supervisor.tend()

        try:
            self._persist(tend)
        finally:
            supervisor.stop()

    def _watch(self) -> None:
        self._scan()
        queue_outdated(self._database)
        if not self._paths:
            return
        own, due = own_folders(), 0.0
        # It scans again as soon as watching has begun, for what arrived in between.
        for changes in watchfiles.watch(
            *{path if path.is_dir() else path.parent for path in self._paths},
            watch_filter=lambda _, changed: not any(map(Path(changed).is_relative_to, own)),
            step=_GATHER_MILLISECONDS,
            debounce=30_000,
            rust_timeout=_GATHER_MILLISECONDS,
            yield_on_timeout=True,
            stop_event=self._stopping,
            ignore_permission_denied=True,
        ):
            if changes or time.monotonic() > due:
                self._scan()
                due = time.monotonic() + (0 if self.scanning else _RESCAN_EVERY)

    def _scan(self) -> None:
        scan = Scan(self._database, self._queues, patient=True)
        try:
            check_models_unchanged(self._database)
            scan.run(self._paths)
        finally:
            self.scanning = scan.unsettled
        for path, cause in scan.unreadable.items():
            log.warning("%s: %s", printable(path), cause)

    def _persist(self, work: Callable[[], None]) -> None:
        """A server outlives a restart of its database, and a folder that is away for a while."""
        pause = _FIRST_RETRY
        while not self._stopping.is_set():
            began = time.monotonic()
            try:
                return work()
            except (VireError, OSError, *DISCONNECTED) as error:
                log.warning("Indexing is held up: %s", error)
            except Exception:
                log.exception("Indexing is held up")
            lasted = time.monotonic() - began > _RESCAN_EVERY
            pause = _FIRST_RETRY if lasted else min(1.5 * pause, _RESCAN_EVERY)
            self._stopping.wait(pause)
        return None
