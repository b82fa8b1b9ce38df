"""What an edit list has to say about a file, read from its header."""

from pathlib import Path

import av
from av.container import InputContainer

from vire.media.container import largest_picture, open_container
from vire.media.rendering.plan import Contents

# 29.97 and 30 are this far apart, and a frame too few in a short file changes its mean as much.
_STEADY = 0.005


def contents_of(file: Path) -> Contents:
    with open_container(file) as container:
        sounds = [stream.codec_context for stream in sound_streams(container)]
        sample_rate = sounds[0].sample_rate if sounds else 48_000
        stamp = container.metadata.get("time_reference", "")
        return Contents(
            channels=[sound.channels for sound in sounds],
            sample_rate=sample_rate,
            variable_rate=_varies(largest_picture(container)),
            recorded_at=int(stamp) / sample_rate % 86_400 if stamp.isdecimal() else 0.0,
        )


def sound_streams(container: InputContainer) -> list[av.AudioStream]:
    """Those that can be decoded."""
    known = (stream for stream in container.streams.audio if stream.codec_context)
    return [s for s in known if s.codec_context.channels and s.codec_context.sample_rate]


def _varies(picture: av.VideoStream | None) -> bool:
    if not (picture and picture.frames and picture.average_rate and picture.guessed_rate):
        return False
    return abs(picture.average_rate / picture.guessed_rate - 1) > max(_STEADY, 1.5 / picture.frames)
