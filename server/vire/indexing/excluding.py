"""Keeping what a user removed from coming back with the next scan."""

from collections import defaultdict
from pathlib import Path

from sqlalchemy import Connection

from vire.indexing.identity import fingerprint
from vire.store.files import Location
from vire.store.folders import (
    Exclusion,
    all_exclusions,
    exclude,
    exclusions_stamp,
    lift_exclusions,
)


class Exclusions:
    """Serves the scan of one path. Those above it do not count: it was added in spite of them."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._stamp: object = None
        self._paths: set[Path] = set()
        self._by_size: dict[int | None, list[Exclusion]] = {}

    def refresh(self, connection: Connection) -> None:
        """Something may be removed while the scan runs."""
        if (stamp := exclusions_stamp(connection)) == self._stamp:
            return
        self._stamp, self._paths, self._by_size = stamp, set(), defaultdict(list)
        for each in all_exclusions(connection):
            self._by_size[each.size].append(each)
            if each.path.is_relative_to(self._top):
                self._paths.add(each.path)

    def cover(self, file: Path) -> bool:
        return bool(self._paths) and not self._paths.isdisjoint((file, *file.parents))

    def follow(self, connection: Connection, new: Location) -> bool:
        """Whether this is a removed file that has been moved; if so, its exclusion moves too."""
        for each in self._by_size.get(new.size, ()):
            if not each.path.exists() and each.fingerprint == fingerprint(new.file):
                lift_exclusions(connection, each.path)
                exclude(connection, new.root, new.file, each.size, each.fingerprint)
                return True
        return False
