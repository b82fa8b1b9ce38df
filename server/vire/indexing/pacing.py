"""Chores whose cost grows with the library must not crowd out the work."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

_MOST_SHARE = 0.05


class Pace:
    def __init__(self, shortest_interval: float) -> None:
        self._interval = shortest_interval
        self._next = 0.0

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next

    def hurry(self) -> None:
        self._next = 0.0

    @contextmanager
    def doing(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._next = began + max(self._interval, (time.monotonic() - began) / _MOST_SHARE)
