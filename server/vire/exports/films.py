"""What to encode for an export: one joined film, or one for each clip."""

from fractions import Fraction
from pathlib import PurePath

from vire.errors import VireError
from vire.exports.request import RenderExport
from vire.exports.selection import named
from vire.exports.text import file_stem
from vire.exports.timeline import Event, Timeline
from vire.media.rendering.plan import Film, Piece

LONGEST_HOURS = 24
# Of 4K: beyond it, few devices play H.264 and its encoder takes gigabytes.
_LONG_SIDE, _SHORT_SIDE = 4096, 2160
_MILLISECONDS = Fraction(1000)


def plan_films(timeline: Timeline, export: RenderExport) -> list[Film]:
    if gone := timeline.selection.unreachable():
        raise VireError(
            f"{named(gone)} cannot be reached. Bring the files back, or skip missing clips."
        )
    if timeline.length > LONGEST_HOURS * 3600 * timeline.rate:
        raise VireError(f"At most {LONGEST_HOURS} hours can be encoded at once.")
    if export.format == "mp4":
        return [_joined(timeline)]
    digits = max(3, len(str(len(timeline.events))))
    return [
        _separate(event, f"{number:0{digits}}", timeline.rate if export.rate else None)
        for number, event in enumerate(timeline.events, 1)
    ]


def _joined(timeline: Timeline) -> Film:
    heard = any(medium.source.has_sound for medium in timeline.selection.media.values())
    return Film(
        name=f"{file_stem(timeline.title)}.mp4",
        pieces=[_piece(event, event.length) for event in timeline.events],
        rate=timeline.rate,
        size=_encodable(*timeline.size),
        sound="stereo" if heard else "none",
    )


def _separate(event: Event, number: str, asked: Fraction | None) -> Film:
    """At its own size and, unless another is asked for, its own rate."""
    source, labels = event.medium.source, event.labels
    stem = f"{number} {file_stem(PurePath(source.name).stem)}"
    if source.kind == "sound":
        length = max(1, round((event.end - event.start) * 1000))
        return Film(f"{stem}.m4a", [_piece(event, length)], _MILLISECONDS, None, "tracks")
    piece = _piece(event, event.length if asked else event.source_out - event.source_in)
    rate, size = asked or labels.rate, _encodable(source.width, source.height)
    # At a rate such as 12.5, timecode is no clock.
    is_counted = source.timecodes and rate == labels.rate and rate.denominator in (1, 1001)
    timecode = labels.label(event.source_in) if is_counted else None
    return Film(f"{stem}.mp4", [piece], rate, size, "tracks", timecode)


def _piece(event: Event, frames: int) -> Piece:
    medium, start = event.medium, event.start
    assert medium.file is not None
    assert medium.video is not None
    if medium.source.timecodes:
        # The frame on show at this time is the edit list's, or at a variable rate the shot's own.
        start = max(start, float(event.source_in / event.labels.rate))
    facts, span = medium.video.facts, (start, event.end, frames)
    return Piece(medium.file, facts.kind, facts.origin, facts.duration, *span, medium.modified)


def _encodable(width: int, height: int) -> tuple[int, int]:
    factor = min(1, _LONG_SIDE / max(width, height), _SHORT_SIDE / min(width, height))
    return max(2, round(width * factor) // 2 * 2), max(2, round(height * factor) // 2 * 2)
