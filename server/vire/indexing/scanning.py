"""Bringing the library's list of files up to date with a folder."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection

from vire.indexing.folders import root_for
from vire.indexing.identity import digest, fingerprint
from vire.indexing.planning import queue_stale
from vire.indexing.walking import Found, list_folder, walk
from vire.settings import load_settings
from vire.store import files
from vire.store.database import Database
from vire.store.files import Location, Root
from vire.store.locks import Lock, hold

_BATCH = 200


@dataclass
class Scan:
    """Records the files under some paths, and queues the stages that they lack."""

    database: Database
    queues: Sequence[str]
    retry: bool = False
    video_ids: set[int] = field(default_factory=set)
    unreadable: dict[Path, str] = field(default_factory=dict)

    def run(self, paths: Sequence[Path]) -> "Scan":
        listings: dict[Path, dict[Path, Found]] = {}
        for path in paths:
            if path.is_dir():
                self._scan(path, walk(path, load_settings().library, self._complain))
                continue
            # A shell pattern names many files of one folder, which is listed once.
            if path.parent not in listings:
                found, _ = list_folder(path.parent, self._complain)
                listings[path.parent] = {each.file: each for each in found}
            listed = listings[path.parent].get(path)
            self._scan(path, [listed] if listed else [])
        with self.database.write() as connection:
            hold(connection, Lock.FILES)
            files.remove_unplaced_videos(connection)
        return self

    def _scan(self, path: Path, found: Iterable[Found]) -> None:
        with self.database.write() as connection:
            root_for(connection, path)
            roots = list(files.all_roots(connection).values())
            unseen = {place.file: place for place in files.locations_under(connection, path)}
        remaining = iter(found)
        # Batches let workers start on a large folder before it has all been seen.
        while batch := list(islice(remaining, _BATCH)):
            with self.database.write() as connection:
                hold(connection, Lock.FILES)
                ids = {self._record(connection, f, roots, unseen.pop(f.file, None)) for f in batch}
                recorded = sorted(video_id for video_id in ids if video_id)
                queue_stale(connection, recorded, self.queues, self.retry)
            self.video_ids.update(recorded)
        with self.database.write() as connection:
            files.mark_missing(connection, [p for p in unseen.values() if not p.missing])

    def _record(
        self, connection: Connection, found: Found, roots: Sequence[Root], known: Location | None
    ) -> int | None:
        try:
            seen = _locate(found, roots)
            unchanged = known and (known.size, known.modified) == (seen.size, seen.modified)
            video_id = known.video_id if known and unchanged else _identify(connection, seen)
        except OSError as error:
            self._complain(found.file, error)
            return None
        if (placed := replace(seen, video_id=video_id)) != known:
            files.save_location(connection, placed)
        return video_id

    def _complain(self, path: Path, error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            self.unreadable[path] = f"it cannot be read: {error.strerror}"


def _locate(found: Found, roots: Sequence[Root]) -> Location:
    root, status = files.root_of(found.file, roots), found.file.stat()
    assert root
    names = [os.fsencode(path.relative_to(found.file.parent).as_posix()) for path in found.sidecars]
    states = [(path.stat().st_size, path.stat().st_mtime_ns) for path in found.sidecars]
    # What follows the video's own name gives the language; a rename of both changes nothing.
    endings = [path.name.removeprefix(found.file.stem) for path in found.sidecars]
    stamp = ascii(list(zip(endings, states, strict=True))) if names else ""
    return Location(
        root, root.relative(found.file), status.st_size, status.st_mtime_ns, names, stamp
    )


def _identify(connection: Connection, seen: Location) -> int:
    """The video that a new or changed file holds: one that is known, if there is one."""
    sampled = fingerprint(seen.file)
    for video_id, known_digest in files.videos_with_fingerprint(connection, sampled).items():
        places = files.locations_of(connection, [video_id])[video_id]
        intact = [place for place in places if place.is_intact()]
        gone = [place for place in places if place not in intact]
        # A move keeps the time of last change, and is believed without reading terabytes.
        moved = any(place.modified == seen.modified for place in gone)
        if not moved and known_digest is None and intact:
            known_digest = digest(intact[0].file)
        if moved or (known_digest and known_digest == digest(seen.file)):
            for place in gone:
                if place.root.folder.is_dir():  # else its disk is merely unplugged
                    files.forget_location(connection, place)
            return video_id
    return files.add_video(connection, sampled)
