"""What an edit list has to say about a file, found without decoding it."""

from itertools import islice
from pathlib import Path

import av
from av.container import InputContainer

from vire.media.container import largest_picture, open_container
from vire.media.rendering.plan import Contents
from vire.media.streaming.seeking import packets_of

_FRAMES_CHECKED = 200
_FIRST_FRAMES, _MOST_REORDERED = 32, 16
# Reordering alone delays the first frame by less than this many seconds.
_LATE = 0.2


def contents_of(file: Path) -> Contents:
    with open_container(file) as container:
        sounds = [stream.codec_context for stream in sound_streams(container)]
        sample_rate = sounds[0].sample_rate if sounds else 48_000
        stamp = container.metadata.get("time_reference", "")
        picture = largest_picture(container)
        return Contents(
            channels=[sound.channels for sound in sounds],
            sample_rate=sample_rate,
            variable_rate=bool(picture and _varies(container, picture)),
            starts_late=bool(picture and _starts_late(container, picture)),
            recorded_at=int(stamp) / sample_rate % 86_400 if stamp.isdecimal() else 0.0,
        )


def sound_streams(container: InputContainer) -> list[av.AudioStream]:
    """Those that can be decoded."""
    known = (stream for stream in container.streams.audio if stream.codec_context)
    return [s for s in known if s.codec_context.channels and s.codec_context.sample_rate]


def _varies(container: InputContainer, picture: av.VideoStream) -> bool:
    """Whether counting frames and going by time at the stated rate lead to different frames."""
    if not (picture.guessed_rate and picture.time_base):
        return False
    stamps, scale = _stamps(container, picture), float(picture.time_base * picture.guessed_rate)
    return any(abs((stamp - stamps[0]) * scale - number) > 0.5 for number, stamp in stamps.items())


def _stamps(container: InputContainer, picture: av.VideoStream) -> dict[int, int]:
    """By frame number: all through a file that lists its frames, or else at its beginning."""
    if container.format.name.startswith("mov"):
        listed = picture.index_entries
        numbers = range(0, len(listed), len(listed) // _FRAMES_CHECKED + 1)
        return {number: listed[number].timestamp for number in numbers}
    if container.format.name.startswith(("matroska", "flv")):
        packets = islice(packets_of(container, picture.index), _FIRST_FRAMES + _MOST_REORDERED)
        return dict(enumerate(sorted(p.pts for p in packets if p.pts is not None)[:_FIRST_FRAMES]))
    return {}


def _starts_late(container: InputContainer, picture: av.VideoStream) -> bool:
    """In MP4 and MOV, the time before the first frame is a part of the film."""
    delay = (picture.start_time or 0) * (picture.time_base or 0)
    return container.format.name.startswith("mov") and delay > _LATE
