"""Clips laid end to end on whole frames: what every format is written from."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from vire.analysis.timecode import STANDARD_RATES, Timecodes, can_drop, nearest_standard
from vire.exports.request import Export
from vire.exports.selection import Medium, Selection
from vire.store.clips import StoredClip

_USUAL_RATE = Fraction(25)
_USUAL_SIZE = 1920, 1080


@dataclass(frozen=True, slots=True)
class Event:
    """One clip, handles included. Outs are the first frame that is left out."""

    medium: Medium
    note: str
    start: float
    end: float
    labels: Timecodes
    """Of the source. What has no frames of its own is counted at the timeline's rate."""
    source_in: int
    source_out: int
    """From the source's first frame."""
    head: int
    """How many of its frames are the handle before the clip."""
    record_in: int
    length: int
    """These two in the timeline's frames."""


@dataclass(frozen=True)
class Timeline:
    title: str
    record: Timecodes
    """It starts at one hour, as editors' timelines do."""
    size: tuple[int, int]
    events: list[Event]
    selection: Selection

    @property
    def rate(self) -> Fraction:
        return self.record.rate

    @property
    def length(self) -> int:
        return self.events[-1].record_in + self.events[-1].length

    def tell(self, notice: str) -> None:
        self.selection.notices.append(notice)

    def media_where(self, test: Callable[[Event], object]) -> list[Medium]:
        return list(dict.fromkeys(event.medium for event in self.events if test(event)))


def lay_out(selection: Selection, export: Export) -> Timeline:
    rates, modes = defaultdict[Fraction, float](float), {False: 0.0, True: 0.0}
    for clip in selection.clips:
        if labels := clip.source.timecodes:
            rates[nearest_standard(labels.rate)] += clip.end - clip.start
            modes[labels.drop_frame] += clip.end - clip.start
    usual = max(rates, key=rates.__getitem__, default=_USUAL_RATE)
    rate = STANDARD_RATES[export.rate] if export.rate else usual
    drops = can_drop(rate) and modes[True] > modes[False]
    record = Timecodes.starting_at("01:00:00;00" if drops else "01:00:00:00", rate)
    events = list(_events(selection, rate, export.handles))
    return Timeline(selection.title, record, _size(selection.clips), events, selection)


def _size(clips: list[StoredClip]) -> tuple[int, int]:
    """Upright or wide as most of the footage is, and as large as the best quarter of that."""
    seconds = defaultdict[tuple[int, int], float](float)
    for clip in clips:
        if clip.source.kind == "video":
            seconds[clip.source.width, clip.source.height] += clip.end - clip.start
    is_upright = 2 * sum(time for (w, h), time in seconds.items() if h > w) > sum(seconds.values())
    sizes = sorted((s for s in seconds if (s[1] > s[0]) == is_upright), key=math.prod, reverse=True)
    reached = list(accumulate(seconds[size] for size in sizes))
    return sizes[bisect_left(reached, reached[-1] / 4)] if sizes else _USUAL_SIZE


def _events(selection: Selection, rate: Fraction, handles: float) -> Iterator[Event]:
    position, plain = 0, Timecodes(rate)
    for clip in selection.clips:
        medium = selection.media[clip.source.digest]
        labels = medium.source.timecodes or plain
        first, stop = labels.frame_at(clip.start), labels.frame_at(clip.end)
        if medium.source.kind == "still":
            first, stop, head, tail = 0, max(1, stop - first), 0, 0
            start, end = 0.0, clip.end - clip.start
        else:
            available, extra = frames_in(medium, labels), labels.frame_at(handles)
            first = min(first, available - 1)
            stop = min(max(stop, first + 1), available)
            head, tail = min(extra, first), min(extra, available - stop)
            start = max(0.0, clip.start - head / float(labels.rate))
            end = min(medium.source.duration, clip.end + tail / float(labels.rate))
        first, stop = first - head, stop + tail
        # Rounded down, it never reaches into the next shot.
        length = max(1, math.floor((stop - first) * rate / labels.rate))
        yield Event(medium, clip.note, start, end, labels, first, stop, head, position, length)
        position += length


def frames_in(medium: Medium, labels: Timecodes) -> int:
    return max(1, labels.frame_at(medium.source.duration))


def rate_name(rate: Fraction) -> str:
    return f"{round(float(rate), 3):g}"
