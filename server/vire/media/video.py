"""A file as a stream of frames, with what is known about it."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Literal, cast

import av
from av.container import InputContainer
from av.format import Flags

from vire.media.clock import Clock
from vire.media.container import MediaError, NotMedia, largest_picture, open_container
from vire.media.display import Display
from vire.media.frame import Frame, Scaler
from vire.media.labelling import first_timecode, true_rate
from vire.media.relay import decode_in_relay, suits_relay
from vire.media.restamping import in_showing_order
from vire.media.transparency import visible
from vire.processes import core_count

# Each decoder thread works one frame ahead. Small frames are soon done, so it takes many to
# keep the cores busy while the caller works, and a long video to repay starting them.
_MOST_THREADS = 16
_SMALL_AREA = 1_000_000
_LONG_SECONDS = 60
# With fewer frames a second, any one of them may be a slide.
_FULL_RATE = 20

Skip = Literal["DEFAULT", "NONREF"]


@contextmanager
def open_video(path: Path) -> Iterator["Video"]:
    with open_container(path) as container, ExitStack() as cleanup:
        yield Video(container, path, cleanup)


class Video:
    """Its display, rate, origin, duration and damage are final once `frames()` is exhausted."""

    def __init__(self, container: InputContainer, path: Path, cleanup: ExitStack) -> None:
        self._path = path
        self._cleanup = cleanup
        self._container = container
        self._stream = largest_picture(container)
        self.has_picture = self._stream is not None
        self.has_sound = bool(container.streams.audio)
        if not self.has_picture and container.streams.video and not self.has_sound:
            raise MediaError("its picture is stored as tiles, which cannot be joined")
        if not (self.has_picture or self.has_sound):
            raise NotMedia("it holds neither picture nor sound")
        self.frame_rate: Fraction | None = self._stream.guessed_rate if self._stream else None
        self.stated_duration = _stated_duration(container, self._stream)
        """What the header claims: good for a progress bar, and often wrong."""
        self._is_image = container.format.name.endswith(("_pipe", "image2"))
        self.display = Display(0, 0)
        self.frame_count = 0
        self._damaged_packets = 0
        self._clock = Clock(
            usual_step=float(1 / (self.frame_rate or 25)),
            may_jump=bool(container.format.flags & cast(int, Flags.ts_discont.value)),
        )

    @property
    def origin(self) -> float:
        """The timestamp of time zero, in seconds on the file's own clock."""
        return self._clock.origin

    @property
    def duration(self) -> float:
        return self._clock.end

    @property
    def timecode(self) -> str | None:
        return first_timecode(self._container, self._path, self.frame_rate)

    @property
    def damage(self) -> str | None:
        if self._damaged_packets:
            return f"damaged or cut short: {self._damaged_packets} packets could not be decoded"
        # Matroska counts the length from zero, however late the first frame is.
        stated = (self.stated_duration or 0) - max(self.origin, 0)
        if self.frame_count > 1 and stated - self.duration > max(1.0, 0.1 * stated):
            return (
                f"its picture ends after {self.duration:.0f} of the {stated:.0f} s that it states"
            )
        return None

    def frames(self, all_of_them: bool = True) -> Iterator[Frame]:
        """In the order shown, passing over damaged packets.

        Not `all_of_them` may save decoding time, by leaving out a few frames in a row.
        """
        if self._stream is None:
            raise MediaError("it has sound but no picture")
        scale, base = Scaler(), self._stream.time_base or Fraction(0)
        skip = not all_of_them and (self._stream.average_rate or 0) >= _FULL_RATE
        pictures = self._pictures(self._stream, "NONREF" if skip else "DEFAULT")
        for picture in in_showing_order(self._container, pictures):
            if not self.frame_count:
                self.display = Display.of(picture, self._stream.sample_aspect_ratio)
            # Frames that are drained from a decoder lack their time base.
            timestamp = (
                None if picture.pts is None else picture.pts * base.numerator / base.denominator
            )
            time = self._clock.tick(timestamp, picture.duration * float(base))
            yield Frame(self.frame_count, time, *self._seen(picture), scale)
            self.frame_count += 1
        if not self.frame_count:
            raise MediaError("none of its frames can be decoded")
        if not skip:
            self.frame_rate = true_rate(self.frame_rate, self.frame_count, time)

    def _seen(self, picture: av.VideoFrame) -> tuple[av.VideoFrame, Display]:
        """A transparent image's hidden colours are not what it shows."""
        if not self._is_image or self._stream is None:
            return picture, self.display
        flat, _ = visible(picture, self._stream.sample_aspect_ratio)
        return flat, self.display if flat is picture else Display(flat.width, flat.height)

    def sound_times(self) -> Iterator[float]:
        """The time of each piece of sound; measures a file that has no picture."""
        stream = self._container.streams.audio[0]
        for sound in self._decode(stream, self._packets(stream)):
            yield self._clock.tick(sound.time, sound.samples / sound.sample_rate)
        if not self.duration:
            raise MediaError("none of its sound can be decoded")

    def _pictures(self, stream: av.VideoStream, skip: Skip) -> Iterator[av.VideoFrame]:
        is_long = (self.stated_duration or 0) > _LONG_SECONDS
        if is_long and suits_relay(stream):
            twin = self._cleanup.enter_context(open_container(self._path))
            pair = [stream, cast(av.VideoStream, twin.streams[stream.index])]
            for each in pair:
                _set_up(each, skip, threads=max(1, core_count() // 2))
            # Its threads must have stopped before the files are closed, even if reading ends early.
            relay = decode_in_relay(pair, self._packets(stream), self._decode)
            return self._cleanup.enter_context(closing(relay))
        if codec := stream.codec_context:
            is_small = 0 < codec.width * codec.height < _SMALL_AREA
            _set_up(stream, skip, threads=_MOST_THREADS if is_long and is_small else 0)
        return self._decode(stream, self._packets(stream))

    def _decode(
        self, stream: av.VideoStream | av.AudioStream, packets: Iterable[av.Packet | None]
    ) -> Iterator:
        if stream.codec_context is None:
            raise MediaError("FFmpeg has no decoder for its codec")
        for packet in packets:
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                self._damaged_packets += 1

    def _packets(self, stream: av.VideoStream | av.AudioStream) -> Iterator[av.Packet | None]:
        try:
            yield from self._container.demux(stream)
        except av.InvalidDataError:
            self._damaged_packets += 1
            yield None  # drains the decoder


def _set_up(stream: av.VideoStream, skip: Skip, threads: int) -> None:
    """With 0 threads, FFmpeg chooses."""
    codec = stream.codec_context
    codec.thread_type, codec.thread_count, codec.skip_frame = "AUTO", threads, skip


def _stated_duration(container: InputContainer, stream: av.VideoStream | None) -> float | None:
    if stream and stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return container.duration / av.time_base if container.duration else None
