"""Bringing the library's list of files up to date with a folder."""

import os
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from vire.indexing.excluding import Exclusions
from vire.indexing.folders import bring_back, own_folders, root_for
from vire.indexing.planning import queue_stale
from vire.indexing.recognising import Recogniser
from vire.indexing.succession import Succession
from vire.indexing.walking import Admits, Found, anything, list_folder, walk
from vire.store import files
from vire.store.announcing import announce_changes
from vire.store.database import Database
from vire.store.files import Location, Root
from vire.store.folders import exclusions_stamp
from vire.store.locks import Lock, hold

SETTLING_SECONDS = 2.0
_BATCH = 200


@dataclass
class Scan:
    """Records the files under some paths, and queues the stages that they lack."""

    database: Database
    queues: Sequence[str]
    retry: bool = False
    patient: bool = False
    """Nobody asked for it: leave out what was removed, and what may still be being written."""
    admits: Admits = anything
    unsettled: bool = False
    """It left files that may still be being written."""
    video_ids: set[int] = field(default_factory=set)
    unreadable: dict[Path, str] = field(default_factory=dict)
    _recogniser: Recogniser = field(default_factory=Recogniser)
    _succession: Succession = field(default_factory=Succession)

    def run(self, paths: Sequence[Path]) -> "Scan":
        if not self.patient:
            bring_back(self.database, paths)
        with self.database.read() as connection:
            _, latest_removal = exclusions_stamp(connection)
        listings: dict[Path, dict[Path, Found]] = {}
        for path in paths:
            removed = Exclusions(path, latest_removal)
            if path.is_dir():
                self._scan(path, walk(path, own_folders(), self._complain, self.admits), removed)
                continue
            # A shell pattern names many files of one folder, which is listed once.
            if path.parent not in listings:
                found, _ = list_folder(path.parent, self._complain, self.admits)
                listings[path.parent] = {each.file: each for each in found}
            listed = listings[path.parent].get(path)
            self._scan(path, [listed] if listed else [], removed)
        with self.database.write() as connection:
            hold(connection, Lock.FILES)
            self._succession.settle(connection)
            files.remove_unplaced_videos(connection)
        return self

    def _scan(self, path: Path, found: Iterable[Found], removed: Exclusions) -> None:
        with self.database.write() as connection:
            root_for(connection, path)
            roots = list(files.all_roots(connection).values())
            unseen = {place.file: place for place in files.locations_under(connection, path)}
        remaining = iter(found)
        # Batches let workers start on a large folder before it has all been seen.
        while batch := list(islice(remaining, _BATCH)):
            with self.database.write() as connection:
                hold(connection, Lock.FILES)
                removed.refresh(connection)
                batch = [each for each in batch if not removed.cover(each.file)]
                known = _take_known(connection, unseen, batch)
                ids = {
                    self._record(connection, each, roots, known.get(each.file), removed)
                    for each in batch
                }
                recorded = sorted(video_id for video_id in ids if video_id)
                self._succession.note(connection)
                queue_stale(connection, recorded, self.queues, self.retry)
                announce_changes(connection)
            self.video_ids.update(recorded)
        with self.database.write() as connection:
            gone = [place for place in unseen.values() if not (place.missing or place.is_intact())]
            files.mark_missing(connection, gone)

    def _record(
        self,
        connection: Connection,
        found: Found,
        roots: Sequence[Root],
        known: Location | None,
        removed: Exclusions,
    ) -> int | None:
        try:
            seen = _locate(found, roots)
            if not _is_unchanged(known, seen):
                # Another scan may have come by since this one began.
                known = files.location_at(connection, seen.root, seen.path)
            if known and _is_unchanged(known, seen):
                video_id = known.video_id
            elif self.patient and not known and removed.follow(connection, seen):
                return None
            elif self.patient and 0 <= time.time() - seen.modified / 1e9 < SETTLING_SECONDS:
                self.unsettled = True
                return None
            else:
                video_id = self._recogniser.video_of(connection, seen)
        except OSError as error:
            self._complain(found.file, error)
            return None
        if (placed := replace(seen, video_id=video_id)) != known:
            files.save_location(connection, placed)
            self._succession.placed(connection, video_id, known.video_id if known else None)
        return video_id

    def _complain(self, path: Path, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self.unreadable[path] = f"it cannot be read: {error.strerror}"


def _take_known(
    connection: Connection, unseen: dict[Path, Location], batch: Sequence[Found]
) -> dict[Path, Location]:
    """Without those whose videos have gone since the scan began."""
    taken = {each.file: unseen.pop(each.file) for each in batch if each.file in unseen}
    existing = files.existing_videos(connection, [place.video_id for place in taken.values()])
    return {file: place for file, place in taken.items() if place.video_id in existing}


def _is_unchanged(known: Location | None, seen: Location) -> bool:
    return known is not None and (known.size, known.modified) == (seen.size, seen.modified)


def _locate(found: Found, roots: Sequence[Root]) -> Location:
    root = files.root_of(found.file, roots)
    assert root
    names = [os.fsencode(path.relative_to(found.file.parent).as_posix()) for path in found.sidecars]
    # What follows the video's own name gives the language; a rename of both changes nothing.
    states = [(p.name.removeprefix(found.file.stem), files.file_state(p)) for p in found.sidecars]
    stamp = ascii(states) if states else ""
    return Location(root, root.relative(found.file), *files.file_state(found.file), names, stamp)
