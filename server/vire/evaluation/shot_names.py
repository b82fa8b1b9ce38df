"""Shots under their TRECVID ids: a master reference's own, or else `shot<video>_<n>`."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from pathlib import PurePosixPath

from sqlalchemy import Connection

from vire.store.catalogue import external_ids
from vire.store.takes import Take, spans_of_takes, takes_named, takes_of, video_files

_NAME = re.compile(r"shot(.+)_([1-9][0-9]{0,8})")


class ShotNames:
    """Keep one to name shots many times: it lists the library's videos only once."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def of(self, shot_ids: Sequence[int]) -> dict[int, str]:
        return {
            shot: name or f"shot{self._label(video)}_{take + 1}"
            for shot, ((video, take), name) in takes_of(self._connection, shot_ids).items()
        }

    def takes(self, names: Collection[str]) -> dict[str, Take]:
        takes = takes_named(self._connection, list(names))
        if others := [found for n in names if n not in takes and (found := _NAME.fullmatch(n))]:
            videos = {label: video for video, label in self._labels.items()}
            takes |= {m[0]: (videos[m[1]], int(m[2]) - 1) for m in others if m[1] in videos}
        return takes

    def _label(self, video: int) -> str:
        """One whose file was overwritten has no name, yet a running study keeps it."""
        return self._labels.get(video, f"nameless-{video}")

    @cached_property
    def _labels(self) -> dict[int, str]:
        """Of the videos without a reference. Of namesakes, the later ones add their hash."""
        outside, taken, labels = external_ids(self._connection), set(), {}
        for file in sorted(video_files(self._connection), key=lambda file: not file.has_names):
            stem = PurePosixPath(file.path.decode(errors="replace")).stem
            label = as_label(outside.get(file.video_id, stem))
            if not file.has_names:
                labels[file.video_id] = (
                    f"{label}-{file.digest.hex()[:8]}" if label in taken else label
                )
            taken.add(label)
        return labels


def as_label(name: str) -> str:
    """Without what would part the columns of a run or of qrels, or make their line a comment."""
    return re.sub(r'^#|[\s",;|\x00-\x1f]+', "_", name)


def names_of(connection: Connection, shot_ids: Sequence[int]) -> dict[int, str]:
    """The parts of one take have the same name. Shots that do not exist are left out."""
    return ShotNames(connection).of(shot_ids)


def spans_of(connection: Connection, names: Collection[str]) -> dict[str, tuple[int, float, float]]:
    """The video, start and end of each whole take that the library can place."""
    takes = ShotNames(connection).takes(names)
    spans = spans_of_takes(connection, list(takes.values()))
    return {name: (take[0], *spans[take]) for name, take in takes.items() if take in spans}
