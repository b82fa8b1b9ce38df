"""The threads that do a query's heavy work. Each pool has one per core.

What runs on a pool must not wait for other work on it.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from typing import ParamSpec, TypeVar

from vire.processes import core_count

_P = ParamSpec("_P")
_T = TypeVar("_T")

_NICENESS = 8

_signal: ContextVar[threading.Event | None] = ContextVar("signal", default=None)


class CalledOff(Exception):
    """The work is no longer wanted."""


@contextmanager
def called_off_by(signal: threading.Event) -> Iterator[None]:
    """Once it is set, tasks that were given to any pool from here raise instead of starting."""
    token = _signal.set(signal)
    try:
        yield
    finally:
        _signal.reset(token)


class Pool(ThreadPoolExecutor):
    def submit(self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> Future[_T]:
        def run() -> _T:
            _check_wanted()
            return fn(*args, **kwargs)

        return super().submit(copy_context().run, run)

    def share_out(self, fn: Callable[[_T], None], items: Sequence[_T]) -> None:
        """Each thread takes one item after another. With `map`, each would wake the caller too."""
        left = deque(items)

        def work() -> None:
            while True:
                try:
                    item = left.popleft()
                except IndexError:
                    return
                _check_wanted()
                fn(item)

        for each in [self.submit(work) for _ in range(min(len(items), core_count()))]:
            each.result()


def _check_wanted() -> None:
    if (signal := _signal.get()) and signal.is_set():
        raise CalledOff


def _give_way() -> None:
    """To quick work, which then takes about as long as if it were alone."""
    # Only there has each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


quick_work = Pool(core_count(), "quick")
"""Scans for one query, and looking up words. They must not queue behind a browser's."""

wide_scans = Pool(core_count(), "scan", _give_way)
"""Scans for several queries at once."""

column_fillers = Pool(core_count(), "column", _give_way)
