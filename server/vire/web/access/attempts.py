"""The limit on guessing. It binds one address, and never those who are in already."""

import ipaddress
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cachetools import LRUCache, TTLCache

from vire.errors import VireError
from vire.store.tokens import digest

MOST_WRONG = 10
SECONDS = 60
_REMEMBERED = 10_000

T = TypeVar("T")


class TooManyAttempts(VireError):
    def __init__(self) -> None:
        super().__init__("Too many wrong tokens came from this address; try again in a minute.")


class Attempts:
    """Counts different secrets, so that a page that repeats a stale cookie bars nobody."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._wrong = TTLCache[str, set[bytes]](_REMEMBERED, SECONDS, clock)
        self._accepted = LRUCache[bytes, bool](_REMEMBERED)
        self._remembering = threading.Lock()
        # One at a time, or guesses sent together would all pass before the first was counted.
        self._guessing = threading.Lock()

    def check(self, client: str, secret: str, look_up: Callable[[str], T | None]) -> T | None:
        key = digest(secret)
        with self._remembering:
            familiar = self._accepted.get(key)
        if familiar:
            return look_up(secret)
        with self._guessing:
            origin = _origin(client)
            if len(self._wrong.get(origin, ())) >= MOST_WRONG:
                raise TooManyAttempts
            found = look_up(secret)
            if found is None:
                self._wrong.setdefault(origin, set()).add(key)
            else:
                self.accept(secret)
            return found

    def accept(self, secret: str) -> None:
        """From now on it is looked up whatever else its address has sent."""
        with self._remembering:
            self._accepted[digest(secret)] = True


def _origin(client: str) -> str:
    """One IPv6 machine can use all the addresses of its /64."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(client)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return client
