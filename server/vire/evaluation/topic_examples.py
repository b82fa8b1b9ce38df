"""Finding a topic's example images and clips, in folders or in the library."""

import math
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path
from typing import TypeVar

from vire.analysis.fields import caseless
from vire.errors import VireError
from vire.evaluation.batch import BatchTopic
from vire.evaluation.collection import name_key
from vire.evaluation.topic_files import ExampleClip, TopicRecord
from vire.indexing.excerpts import upload_excerpt
from vire.indexing.file_types import may_be_media
from vire.indexing.uploading import upload_file
from vire.progress import Report
from vire.search.query import Example
from vire.store.catalogue import external_ids
from vire.store.database import Database
from vire.store.takes import parts_of, video_files

_DEEPEST = 2

Found = TypeVar("Found")


class ExampleFinder:
    """Names match whatever their letter case, and failing that whatever their suffix."""

    def __init__(self, database: Database, folders: Sequence[Path], report: Report) -> None:
        self._database, self._folders, self._report = database, folders, report

    def for_batch(self, topic: TopicRecord) -> BatchTopic:
        stated = [*(ExampleClip(image, 0, None) for image in topic.images), *topic.clips]
        return BatchTopic(topic.id, topic.text, [(e.file, partial(self.find, e)) for e in stated])

    def find(self, example: ExampleClip) -> Example:
        """An image is a clip without times. A stretch of the library is its shot most in it."""
        is_timed = example.start > 0 or example.end is not None
        end = math.inf if example.end is None else example.end
        video = self._library.video_named(example.file) if is_timed else None
        if video is None and (file := self._file_named(example.file)):
            if is_timed:
                added = upload_excerpt(self._database, file, example.start, end, self._report)
                return Example(upload=added)
            return Example(upload=upload_file(self._database, file, self._report))
        if (video := video or self._library.video_named(example.file)) is None:
            raise VireError("it is neither beside the topics nor in the library")
        with self._database.read() as connection:
            parts = parts_of(connection, video)
        best = max(parts, key=lambda part: min(part.end, end) - max(part.start, example.start))
        if example.start > parts[-1].end:
            raise VireError(f"it ends at {parts[-1].end:g} s, before the example starts")
        return Example(shot=best.id)

    @cached_property
    def _library(self) -> "VideoNames":
        return VideoNames(self._database)

    def _file_named(self, name: str) -> Path | None:
        return _best(name, self._files.get(name_key(name), {}))

    @cached_property
    def _files(self) -> dict[str, dict[str, Path]]:
        files: dict[str, dict[str, Path]] = defaultdict(dict)
        for top in self._folders:
            for folder, below, names in os.walk(top):
                is_deepest = len(Path(folder).relative_to(top).parts) >= _DEEPEST
                below[:] = [] if is_deepest else sorted(n for n in below if n[0] != ".")
                for file in filter(may_be_media, (Path(folder, name) for name in sorted(names))):
                    files[name_key(file.name)].setdefault(file.relative_to(top).as_posix(), file)
        return files


class VideoNames:
    """The library's videos by their files' names and their outside ids."""

    def __init__(self, database: Database) -> None:
        self._videos: dict[str, dict[str, int]] = defaultdict(dict)
        with database.read() as connection:
            files, outside = video_files(connection), external_ids(connection)
        for file in files:
            path = file.path.decode(errors="replace")
            for name in filter(None, (path, outside.get(file.video_id))):
                self._videos[name_key(name)][name] = file.video_id

    def video_named(self, name: str) -> int | None:
        return _best(name, self._videos.get(name_key(name), {}))


def _best(name: str, candidates: dict[str, Found]) -> Found | None:
    """By how much of the path agrees, from its end. Raises if that leaves a choice."""
    wanted = caseless(name).split("/")[::-1]

    def agreement(path: str) -> tuple[int, bool]:
        steps = caseless(path).split("/")[::-1]
        return sum(takewhile(bool, map(str.__eq__, wanted, steps))), steps == wanted

    most = max(map(agreement, candidates), default=None)
    best = [path for path in candidates if agreement(path) == most]
    if len({candidates[path] for path in best}) > 1:
        raise VireError(f"it may be {best[0]} or {best[1]}; give its folder too")
    return candidates[best[0]] if best else None
