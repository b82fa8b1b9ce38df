"""Telling whether a new or changed file holds a video that the library has already."""

from dataclasses import dataclass

from sqlalchemy import Connection

from vire.indexing.identity import digest, fingerprint
from vire.store import files
from vire.store.files import Location


@dataclass
class _Known:
    digest: bytes | None
    intact: Location | None
    gone: list[Location]


class Recogniser:
    """Serves one scan, and looks at each known video's files once, however many copies come."""

    def __init__(self) -> None:
        self._known: dict[int, _Known] = {}

    def video_of(self, connection: Connection, seen: Location) -> int:
        sampled = fingerprint(seen.file)
        for video_id, stored in files.videos_with_fingerprint(connection, sampled).items():
            if video_id not in self._known:
                self._known[video_id] = _survey(connection, video_id, stored)
            known = self._known[video_id]
            if _is_same(known, seen):
                while known.gone:
                    _retire(connection, known.gone.pop(), seen)
                return video_id
        return files.add_video(connection, sampled)


def _survey(connection: Connection, video_id: int, stored_digest: bytes | None) -> _Known:
    known = _Known(stored_digest, None, [])
    for place in files.locations_of(connection, [video_id])[video_id]:
        if place.is_intact():
            known.intact = place
        else:
            known.gone.append(place)
    return known


def _is_same(known: _Known, seen: Location) -> bool:
    # A move keeps the time of last change, and is believed without reading terabytes.
    if any(place.modified == seen.modified for place in known.gone):
        return True
    if known.digest is None and known.intact:
        known.digest = digest(known.intact.file)
    return known.digest is not None and known.digest == digest(seen.file)


def _retire(connection: Connection, old: Location, new: Location) -> None:
    languages = files.folder_languages(connection)
    # Without its language, a good transcript would be replaced by a guessed one.
    if (spoken := files.language_of(old.file, languages)) and not files.language_of(
        new.file, languages
    ):
        files.set_language(connection, new.root, new.file, spoken)
    if old.root.folder.is_dir():
        files.forget_locations(connection, [old])
    else:  # its disk may merely be unplugged
        files.mark_missing(connection, [old])
