"""A file from some point on as fragmented MP4 (H.264 and AAC), or a still as PNG."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer, OutputContainer
from av.video.frame import PictureType

from vire.media.container import MediaError, largest_picture, open_container
from vire.media.streaming.pictures import Shaper, at_rate, steady_rate
from vire.media.streaming.request import Request
from vire.media.streaming.samples import RATE, unbroken
from vire.media.streaming.seeking import frames_from

_MUXING = {"movflags": "empty_moov+default_base_moof", "frag_duration": "200000"}
_H264 = {"preset": "ultrafast", "tune": "zerolatency", "crf": "21", "g": "50", "level": "3.2"}
_BT709 = 1
# The encoder puts this many samples in front; leaving as many out keeps the lips in time.
_AAC_DELAY = 1024


@dataclass(frozen=True)
class _Encoding:
    codec: str
    packets: Iterator[av.Packet]


def convert(
    path: Path, request: Request, output: BinaryIO, announce: Callable[[str], None]
) -> None:
    """`announce` is given the media type before any byte is written."""
    with open_container(path) as source:
        picture = largest_picture(source)
        if picture and request.kind == "still":
            image = _png(path, picture, request)
            announce("image/png")
            output.write(image)
            return
        sound = _chosen_sound(source, request.track)
        with av.open(output, "w", "mp4", container_options=_MUXING) as target:
            parts = [_encode_picture(path, picture, request, target)] if picture else []
            if sound:
                parts.append(_encode_sound(path, *sound, request, target))
            codecs = ", ".join(part.codec for part in parts)
            announce(f'{"video" if picture else "audio"}/mp4; codecs="{codecs}"')
            for packet in heapq.merge(*(part.packets for part in parts), key=_time):
                target.mux(packet)


def _time(packet: av.Packet) -> Fraction:
    return (packet.dts or 0) * packet.time_base


def _chosen_sound(source: InputContainer, track: str | None) -> tuple[int, int | None] | None:
    """The stream's index in the file, and the channel if only one is wanted."""
    number, _, channel = (track or "0").partition(".")
    stream = next(iter(source.streams.audio[int(number) :]), None)
    if stream and stream.codec_context and int(channel or 0) < stream.codec_context.channels:
        return stream.index, int(channel) if channel else None
    if track:
        raise MediaError(f"it has no sound track {track}")
    return None


def _first(pictures: Iterator[av.VideoFrame]) -> av.VideoFrame:
    if (first := next(pictures, None)) is None:
        raise MediaError("none of its frames can be decoded")
    return first


def _png(path: Path, source: av.VideoStream, request: Request) -> bytes:
    picture = _first(frame for _, frame in frames_from(path, source.index, request))
    shape = Shaper(picture, source.sample_aspect_ratio, "rgb24")
    encoder = av.CodecContext.create("png", "w")
    encoder.width, encoder.height, encoder.pix_fmt = shape.width, shape.height, "rgb24"
    # A copy of the pixels alone, or the encoder would store the turn that is already made.
    plain = av.VideoFrame.from_ndarray(shape(picture).to_ndarray(), "rgb24")
    return b"".join(map(bytes, [*encoder.encode(plain), *encoder.encode(None)]))


def _encode_picture(
    path: Path, source: av.VideoStream, request: Request, target: OutputContainer
) -> _Encoding:
    rate = steady_rate(source.guessed_rate)
    pictures = at_rate(frames_from(path, source.index, request), rate)
    first = _first(pictures)
    shape = Shaper(first, source.sample_aspect_ratio, "yuv420p")
    stream = target.add_stream("libx264", rate, options=_H264)
    encoder = stream.codec_context
    encoder.width, encoder.height, encoder.pix_fmt = shape.width, shape.height, "yuv420p"
    # With the source's own curve and primaries, the browser maps HDR to the display.
    encoder.color_trc, encoder.color_primaries = first.color_trc, first.color_primaries
    encoder.colorspace = _BT709
    count = max(1, math.ceil(round((request.duration - request.start) * rate, 1)))

    def packets() -> Iterator[av.Packet]:
        for number, picture in enumerate(islice(chain([first], pictures), count)):
            frame = shape(picture)
            frame.pts, frame.time_base, frame.pict_type = number, 1 / rate, PictureType.NONE
            yield from stream.encode(frame)
        yield from stream.encode(None)

    return _Encoding("avc1.42C020", packets())


def _encode_sound(
    path: Path, index: int, channel: int | None, request: Request, target: OutputContainer
) -> _Encoding:
    stream = target.add_stream("aac", RATE, options={"aac_coder": "fast"}, layout="stereo")
    stream.bit_rate = 160_000
    end = max(2 * _AAC_DELAY, round((request.duration - request.start) * RATE))

    def packets() -> Iterator[av.Packet]:
        position = _AAC_DELAY
        pieces = unbroken(frames_from(path, index, request), channel, position)
        while position < end:
            samples = next(pieces)[: end - position]
            frame = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "flt", "stereo")
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), position
            position += len(samples)
            yield from stream.encode(frame)
        yield from stream.encode(None)

    return _Encoding("mp4a.40.2", packets())
