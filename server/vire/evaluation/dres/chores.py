"""Work that goes on beside the requests, in a thread that lives only while there is some."""

import logging
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)


class Chore:
    def __init__(self, work: Callable[[], None]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._wanted = False
        self._thread: threading.Thread | None = None

    def start(self) -> threading.Thread:
        """If it is under way, it is done once more afterwards."""
        with self._lock:
            self._wanted = True
            if not self._thread:
                self._thread = threading.Thread(target=self._run, daemon=True)
                self._thread.start()
            return self._thread

    def _run(self) -> None:
        while self._is_wanted():
            try:
                self._work()
            except Exception:
                log.exception("Work for DRES failed.")

    def _is_wanted(self) -> bool:
        with self._lock:
            wanted, self._wanted = self._wanted, False
            if not wanted:
                self._thread = None
            return wanted
