"""Films as MP4: H.264 and AAC."""

import heapq
import shutil
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from fractions import Fraction
from itertools import repeat
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer, OutputContainer
from av.video.frame import PictureType

from vire.errors import VireError
from vire.media.container import MediaError, largest_picture, open_container
from vire.media.rendering import pictures, sound
from vire.media.rendering.plan import Film, Job, Piece
from vire.media.streaming.request import Request
from vire.media.streaming.samples import RATE
from vire.names import printable

_H264 = {"preset": "veryfast", "crf": "16"}
_BITS_PER_CHANNEL = 112_000
_BT709 = _LIMITED_RANGE = 1
_REPORT_EVERY = 0.25
# The library's database is likely to be on the same disk.
_SPARE_BYTES = 500 << 20

Ready = tuple[float, av.VideoStream | av.AudioStream, av.VideoFrame | av.AudioFrame]
"""A frame with its time in the film, and the stream that takes it."""


def carry_out(job: Job, report: Callable[[float], None]) -> None:
    lengths = [float(sum(piece.frames for piece in film.pieces) / film.rate) for film in job.films]
    total, done, reported = sum(lengths), 0.0, 0.0
    with ExitStack() as stack:
        archive = job.archive and stack.enter_context(
            zipfile.ZipFile(job.folder / job.archive, "w")
        )
        for film, length in zip(job.films, lengths, strict=True):
            file = job.folder / film.name
            for reached in _encode(film, file):
                if time.monotonic() - reported > _REPORT_EVERY:
                    reported = time.monotonic()
                    _check_space(job.folder)
                    report((done + reached) / total)
            done += length
            if archive:
                _check_space(job.folder, file.stat().st_size)
                archive.write(file, film.name)
                file.unlink()


def _check_space(folder: Path, needed: int = 0) -> None:
    if shutil.disk_usage(folder).free < _SPARE_BYTES + needed:
        raise VireError(f"The disk of {printable(folder.parent)} is nearly full.")


def _encode(film: Film, file: Path) -> Iterator[float]:
    """Gives the seconds reached as it goes."""
    try:
        with av.open(file, "w", "mp4", container_options={"movflags": "+faststart"}) as output:
            writer = _Writer(film, output)
            for piece in film.pieces:
                yield from writer.add(piece)
            for stream in output.streams:
                if isinstance(stream, av.VideoStream | av.AudioStream):
                    output.mux(stream.encode(None))
    except av.FFmpegError as error:
        raise VireError(f"{film.name} cannot be written: {error.strerror}.") from error


class _Writer:
    """One encoder per stream for all pieces, each placed by the count of frames before it."""

    def __init__(self, film: Film, output: OutputContainer) -> None:
        self._film, self._output, self._frames = film, output, 0
        self._picture = self._add_picture(film.size) if film.size else None
        self._sounds: list[av.AudioStream] = []

    def add(self, piece: Piece) -> Iterator[float]:
        try:
            with open_container(piece.file) as source:
                if piece.modified not in (None, piece.file.stat().st_mtime_ns):
                    raise MediaError("it has changed since the export began")
                zero, shown = self._pictures(piece, source)
                tracks = self._tracks(source)
        except MediaError as error:
            raise VireError(f"{printable(piece.file.name)} cannot be cut: {error}.") from error
        self._sounds = self._sounds or [self._add_sound(track) for track in tracks]
        request = Request(piece.kind, piece.origin, piece.duration, piece.start + zero)
        feeds = [self._placed_pictures(shown)] + [
            self._placed_sound(stream, track, piece, request)
            for stream, track in zip(self._sounds, tracks, strict=True)
        ]
        for seconds, stream, frame in heapq.merge(*feeds, key=lambda ready: ready[0]):
            self._output.mux(stream.encode(frame))  # type: ignore[arg-type]
            yield seconds
        self._frames += piece.frames

    def _add_picture(self, size: tuple[int, int]) -> av.VideoStream:
        stream = self._output.add_stream("libx264", self._film.rate, options=_H264)
        encoder = stream.codec_context
        (encoder.width, encoder.height), encoder.pix_fmt = size, "yuv420p"
        encoder.colorspace = encoder.color_primaries = encoder.color_trc = _BT709
        encoder.color_range, encoder.thread_type = _LIMITED_RANGE, "AUTO"
        if self._film.timecode:
            stream.metadata["timecode"] = self._film.timecode
        return stream

    def _add_sound(self, track: sound.Track) -> av.AudioStream:
        options = {"aac_coder": "fast"}
        stream = self._output.add_stream("aac", RATE, options=options, layout=track.layout)
        stream.bit_rate = _BITS_PER_CHANNEL * track.channels
        return stream

    def _tracks(self, source: InputContainer) -> list[sound.Track]:
        if self._film.sound == "tracks":
            return list(sound.every_track(source))
        return [sound.as_stereo(source)] if self._film.sound == "stereo" else []

    def _pictures(
        self, piece: Piece, source: InputContainer
    ) -> tuple[float, Iterator[av.VideoFrame]]:
        size, rate, stream = self._film.size, self._film.rate, largest_picture(source)
        if size is None:
            return 0.0, iter(())
        if stream is None or piece.kind == "sound":
            return 0.0, repeat(_black(size), piece.frames)
        if piece.kind == "still":
            return 0.0, pictures.held(piece, size)
        frames = pictures.frames_of(piece, stream)
        zero, shown = pictures.cut(frames, piece, rate, stream.guessed_rate or rate)
        return zero, pictures.fitted(shown, stream.sample_aspect_ratio, size)

    def _placed_pictures(self, shown: Iterator[av.VideoFrame]) -> Iterator[Ready]:
        step = 1 / self._film.rate
        for number, frame in enumerate(shown, self._frames):
            assert self._picture is not None
            frame.pts, frame.time_base = number, step
            frame.pict_type = PictureType.I if number == self._frames else PictureType.NONE
            yield number * float(step), self._picture, frame

    def _placed_sound(
        self, stream: av.AudioStream, track: sound.Track, piece: Piece, request: Request
    ) -> Iterator[Ready]:
        edges = self._frames, self._frames + piece.frames
        position, end = (round(frames * RATE / self._film.rate) for frames in edges)
        for samples in sound.samples_of(piece.file, track, request, end - position):
            packed = np.ascontiguousarray(samples).reshape(1, -1)
            frame = av.AudioFrame.from_ndarray(packed, "flt", track.layout)
            frame.sample_rate, frame.time_base, frame.pts = RATE, Fraction(1, RATE), position
            yield position / RATE, stream, frame
            position += len(samples)


def _black(size: tuple[int, int]) -> av.VideoFrame:
    planes = np.full((size[1] * 3 // 2, size[0]), 128, np.uint8)
    planes[: size[1]] = 16
    return av.VideoFrame.from_ndarray(planes, "yuv420p")
