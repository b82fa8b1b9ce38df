"""Keeping the library up to date with its folders, whichever command or request added them."""

import logging
import threading
import time
from collections.abc import Collection, Sequence
from pathlib import Path

from vire.indexing.allowing import Places
from vire.indexing.changes import Changes
from vire.indexing.folders import mark_offline
from vire.indexing.model_choice import check_models_unchanged
from vire.indexing.reaching import Mount, mounts_of
from vire.indexing.scanning import Scan
from vire.names import printable
from vire.store.database import Database
from vire.store.folders import Folder, added_folders

_ROUND_EVERY = 1.0
# Network shares send no events, and a model that was away may be back.
_RESCAN_EVERY = 300.0

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, database: Database, files: Sequence[Path], queues: Sequence[str]) -> None:
        """`files` are watched beside the library's folders, for as long as this runs."""
        self.queues = queues
        self.unreadable: dict[Path, dict[Path, str]] = {}
        """For each folder, what its last scan could not read, and why."""
        self._database = database
        self._files = files
        self._woken = threading.Event()
        self._asked = self._answered = 0
        self._mounts: dict[Path, Mount | None] = {}
        self._scanned: dict[Folder | None, float] = {}
        """When; None stands for `files`. Those that are absent are due."""
        self._unsettled = False

    @property
    def scanning(self) -> bool:
        """True until a scan has queued everything, files still being copied included."""
        return self._answered < self._asked or self._unsettled

    def wake(self) -> None:
        """The library's folders have changed."""
        self._asked += 1
        self._woken.set()

    def watch(self, changes: Changes, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self._woken.clear()
            asked = self._asked
            try:
                self._round(changes)
            finally:
                self._answered = asked
            self._woken.wait(_ROUND_EVERY)

    def _round(self, changes: Changes) -> None:
        with self._database.read() as connection:
            folders = added_folders(connection)
        parents = {file.parent for file in self._files}
        changed = self._follow_mounts({*(folder.path for folder in folders), *parents}, changes)
        changed |= {above for path in changes.take() for above in (path, *path.parents)}
        covered: dict[Folder | None, set[Path]] = {each: {each.path} for each in reversed(folders)}
        if parents:
            covered[None] = parents
        recent = time.monotonic() - _RESCAN_EVERY
        self._scanned = {
            each: when
            for each, when in self._scanned.items()
            if each in covered and when > recent and changed.isdisjoint(covered[each])
        }
        unsettled = [self._scan(each) for each in covered if each not in self._scanned]
        self._unsettled = any(unsettled)

    def _follow_mounts(self, folders: Collection[Path], changes: Changes) -> set[Path]:
        """Returns those that have been added, unplugged or plugged in."""
        before = self._mounts
        self._mounts = {f: before[f] for f in folders if f in before} | mounts_of(folders)
        if self._mounts == before:
            return set()
        differing = {folder for folder, _ in self._mounts.items() - before.items()}
        reachable = {folder for folder, mount in self._mounts.items() if mount}
        changes.follow(reachable, differing & reachable)
        return differing

    def _scan(self, folder: Folder | None) -> bool:
        """Returns whether files were left for the next round, as they are still being written."""
        if folder is None:
            paths = [file for file in self._files if self._mounts.get(file.parent)]
        elif folder.path not in self._mounts:  # it has yet to answer
            return False
        elif self._mounts[folder.path]:
            paths = [folder.path]
        else:
            paths = []
            mark_offline(self._database, folder.path)
        check_models_unchanged(self._database)
        scan = self._new_scan(folder).run(paths)
        self._note_unreadable(folder.path if folder else Path(), scan.unreadable)
        if not scan.unsettled:
            self._scanned[folder] = time.monotonic()
        return scan.unsettled

    def _new_scan(self, folder: Folder | None) -> Scan:
        queues = [queue for queue in self.queues if not folder or queue in folder.queues]
        scan = Scan(self._database, queues, patient=True)
        if folder and folder.confined:
            with self._database.read() as connection:
                scan.admits = Places(connection).admits
        return scan

    def _note_unreadable(self, folder: Path, causes: dict[Path, str]) -> None:
        for path in causes.keys() - self.unreadable.get(folder, {}).keys():
            log.warning("%s: %s", printable(path), causes[path])
        self.unreadable[folder] = causes
