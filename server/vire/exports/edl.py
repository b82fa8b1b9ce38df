"""CMX 3600 edit decision lists."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import PurePath

from vire.analysis.timecode import Timecodes
from vire.errors import VireError
from vire.exports.media import Media
from vire.exports.selection import Medium, named
from vire.exports.text import single_line
from vire.exports.timeline import Event, Timeline, rate_name
from vire.names import printable

MOST_EVENTS = 999
_LONGEST_TITLE = 70
_REEL = 8
# These name generators, and not tapes.
_RESERVED = ("", "AX", "AUX", "BL", "BLK", "BLACK", "BARS")
_MOST_CHANNELS = 4


def write_edl(timeline: Timeline) -> str:
    if len(timeline.events) > MOST_EVENTS:
        raise VireError(
            f"An EDL holds at most {MOST_EVENTS} clips, and these are {len(timeline.events):,}. "
            "Export OpenTimelineIO or Final Cut 7 XML."
        )
    media = Media(timeline)
    _tell_of_losses(timeline, media)
    reels, drops = _reels(timeline.selection.media.values()), timeline.record.drop_frame
    lines = [f"TITLE: {single_line(timeline.title)[:_LONGEST_TITLE]}", _mode(drops)]
    for number, event in enumerate(timeline.events, 1):
        source = media.labels(event).recounted(event.source_in, timeline.rate)
        lines.append("")
        # Later, the line applies to the sources that follow it.
        if source.drop_frame != drops:
            lines.append(_mode(drops := source.drop_frame))
        channels = sum(media.contents[event.medium].channels)
        head = f"{number:03}  {reels[event.medium]:{_REEL}} {_tracks(event, channels):5} C        "
        lines.append(head + _times(event, source, timeline.record))
        lines.extend(_notes(event, channels))
    return "\r\n".join([*lines, ""])


def _mode(drop_frame: bool) -> str:
    return "FCM: DROP FRAME" if drop_frame else "FCM: NON-DROP FRAME"


def _tracks(event: Event, channels: int) -> str:
    if event.medium.source.kind == "sound":
        return "A" if channels == 1 else "AA"
    return ("V", "B", "AA/V")[min(channels, 2)]


def _times(event: Event, source: Timecodes, record: Timecodes) -> str:
    """The hours count on past midnight, since readers subtract an in from an out."""
    played = source.label(0, wrap=False), source.label(event.length, wrap=False)
    edges = event.record_in, event.record_in + event.length
    return " ".join([*played, *(record.label(frame, wrap=False) for frame in edges)])


def _notes(event: Event, channels: int) -> Iterator[str]:
    if channels > 2:
        yield "AUD  3    4" if channels > 3 else "AUD  3"
    yield f"* FROM CLIP NAME: {single_line(event.medium.source.name)}"
    if event.medium.path:
        yield f"* SOURCE FILE: {single_line(printable(event.medium.path))}"
    if note := single_line(event.note):
        yield f"* COMMENT: {note}"


def _reels(media: Iterable[Medium]) -> dict[Medium, str]:
    """A different name for each file, as like its own as eight plain characters can be."""
    reels, taken = {}, set(_RESERVED)
    for medium in media:
        stem = unicodedata.normalize("NFKD", PurePath(medium.source.name).stem).upper()
        stem = re.sub(r"[^A-Z0-9]", "", stem) or "CLIP"
        numbered = (f"{stem[: _REEL - 3]}{n:03}" for n in count(1))
        names = chain([stem[:_REEL], stem[-_REEL:]], numbered)
        reels[medium] = next(name for name in names if name not in taken)
        taken.add(reels[medium])
    return reels


def _tell_of_losses(timeline: Timeline, media: Media) -> None:
    def crosses_midnight(event: Event) -> bool:
        labels = media.labels(event)
        return labels.first + event.source_out >= labels.per_day

    if others := timeline.media_where(lambda event: event.labels.rate != timeline.rate):
        timeline.tell(
            f"An EDL has one frame rate, so the timecodes of {named(others)} are recounted at "
            f"{rate_name(timeline.rate)}. OpenTimelineIO and Final Cut 7 XML can mix rates."
        )
    if late := timeline.media_where(crosses_midnight):
        timeline.tell(f"The timecode of {named(late)} passes midnight, and is counted on from 24.")
    if wide := [m for m, held in media.contents.items() if sum(held.channels) > _MOST_CHANNELS]:
        timeline.tell(f"An EDL carries only the first four sound channels of {named(wide)}.")
