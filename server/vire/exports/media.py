"""What edit lists say about their source files: sound tracks, start timecodes and doubts."""

import threading
from collections import Counter
from dataclasses import dataclass

from cachetools import LRUCache

from vire.analysis.timecode import Timecodes
from vire.exports.selection import Medium, named
from vire.exports.timeline import Event, Timeline
from vire.media.rendering.children import inspect
from vire.media.rendering.plan import Contents

Lane = tuple[int, int]
"""A track of the timeline: its width in channels, and its number among those of that width."""

_inspected: LRUCache[bytes, Contents] = LRUCache(50_000)
_inspecting = threading.Lock()


@dataclass(frozen=True)
class Feed:
    """A stereo pair or a single channel of a file. All is counted from 0."""

    stream: int
    channel: int
    overall: int
    """The channel, counted through all of the file's streams."""


class Media:
    """Files that cannot be read are taken for stereo, if they have sound."""

    def __init__(self, timeline: Timeline) -> None:
        media = list(timeline.selection.media.values())
        self.contents = _contents(media)
        self.feeds = {medium: _feeds(self.contents[medium].channels) for medium in media}
        used = {lane for feeds in self.feeds.values() for lane in feeds}
        self.lanes = sorted(used, key=lambda lane: (-lane[0], lane[1]))
        if gone := timeline.selection.unreachable():
            timeline.tell(f"{named(gone)} cannot be reached, and will need relinking by hand.")
        if varying := [medium for medium in media if self.contents[medium].variable_rate]:
            timeline.tell(
                f"The frame rate of {named(varying)} varies or is misstated; check those cuts."
            )
        if late := [medium for medium in media if self.contents[medium].starts_late]:
            timeline.tell(
                f"The picture of {named(late)} begins after a blank. Cuts are counted from its "
                "first frame, and an editor may count the blank too; check them."
            )

    def labels(self, event: Event) -> Timecodes:
        """Editors take a sound recorder's time stamp for the start timecode."""
        labels, stamp = event.labels, self.contents[event.medium].recorded_at
        if event.medium.source.kind == "sound" and stamp:
            return Timecodes(labels.rate, first=labels.frame_at(stamp))
        return labels


def _contents(media: list[Medium]) -> dict[Medium, Contents]:
    with _inspecting:
        new = {
            medium.file: medium.source.digest
            for medium in media
            if medium.file and medium.source.kind != "still"
            if medium.source.digest not in _inspected
        }
        _inspected.update({new[file]: found for file, found in inspect(list(new)).items()})
        return {
            medium: _inspected.get(medium.source.digest) or Contents([2] * medium.source.has_sound)
            for medium in media
        }


def _feeds(channels: list[int]) -> dict[Lane, Feed]:
    """A stereo stream takes a stereo track, and every other channel a mono one."""
    feeds, used = {}, Counter[int]()
    for stream, count in enumerate(channels):
        width = 2 if count == 2 else 1
        for channel in range(0, count, width):
            feeds[width, used[width]] = Feed(stream, channel, sum(channels[:stream]) + channel)
            used[width] += 1
    return feeds
