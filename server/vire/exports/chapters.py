"""Chapters: of a video by its scenes, or of the joined film by its clips."""

import re
from pathlib import PurePath

from vire.analysis.transcript import Segment
from vire.exports.text import single_line
from vire.exports.timeline import Timeline
from vire.exports.transcripts import write_transcript

# Video sites ignore the whole list if a chapter is shorter, or if there are fewer.
_SHORTEST_ON_SITES = 10
_FEWEST_ON_SITES = 3


def write_vtt(timeline: Timeline) -> str:
    return write_transcript(_chapters(timeline), "vtt")


def write_ffmetadata(timeline: Timeline) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[=;#\\]", r"\\\g<0>", single_line(text))

    blocks = (
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={round(chapter.start * 1000)}\n"
        f"END={round(chapter.end * 1000)}\ntitle={escaped(chapter.text)}\n"
        for chapter in _chapters(timeline)
    )
    return "\n".join([f";FFMETADATA1\ntitle={escaped(timeline.title)}\n", *blocks])


def write_plain(timeline: Timeline) -> str:
    """A chapter that would be too short runs on over the next."""
    first, *others = chapters = _chapters(timeline)
    starts, last, end = {0: first.text}, 0, int(chapters[-1].end)
    for chapter in others:
        start = round(chapter.start)
        if min(start - last, end - start) >= _SHORTEST_ON_SITES:
            starts[start], last = chapter.text, start
    if joined := len(chapters) - len(starts):
        timeline.tell(
            f"Video sites want chapters of {_SHORTEST_ON_SITES} seconds or more, "
            f"so {joined:,} of {len(chapters):,} were joined to the one before."
        )
    if len(starts) < _FEWEST_ON_SITES:
        timeline.tell(f"Video sites show chapters only if there are {_FEWEST_ON_SITES} or more.")
    return "".join(f"{_clock(start)} {title}\n" for start, title in starts.items())


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def _chapters(timeline: Timeline) -> list[Segment]:
    if timeline.selection.are_scenes:
        return [Segment(clip.start, clip.end, clip.note) for clip in timeline.selection.clips]
    return [
        Segment(
            float(event.record_in / timeline.rate),
            float((event.record_in + event.length) / timeline.rate),
            single_line(event.note) or single_line(PurePath(event.medium.source.name).stem),
        )
        for event in timeline.events
    ]
