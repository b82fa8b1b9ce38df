"""A piece's pictures: progressive, at the film's rate, upright and fitted into its frame."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain, groupby, repeat

import av
from av.filter import Graph

from vire.media.container import MediaError
from vire.media.display import Display
from vire.media.rendering.plan import Piece
from vire.media.streaming.request import Request
from vire.media.streaming.seeking import frames_from
from vire.media.streaming.single import frame_at
from vire.media.transparency import visible

Timed = tuple[float, av.VideoFrame]
Step = tuple[str, str | None]

# Containers round timestamps to a millisecond.
_ROUNDING = 0.002
# Of a frame's length: phones stamp theirs a little early or late.
_JITTER = 0.4
_UNSPECIFIED = _FULL = 2
_TALLEST_STANDARD_DEFINITION = 576
_HIGH_DYNAMIC_RANGE = (16, 18)


def held(still: Piece, size: tuple[int, int]) -> Iterator[av.VideoFrame]:
    request = Request(still.kind, still.origin, still.duration)
    picture, pixel_aspect = visible(*frame_at(still.file, request))
    return fitted(repeat(picture, still.frames), pixel_aspect, size)


def frames_of(piece: Piece, stream: av.VideoStream) -> Iterator[Timed]:
    """From the piece's start or a little before, and timed from it."""
    request = Request(piece.kind, piece.origin, piece.duration, piece.start)
    return _progressive(frames_from(piece.file, stream.index, request))


def cut(
    frames: Iterator[Timed], piece: Piece, rate: Fraction, own_rate: Fraction
) -> tuple[float, Iterator[av.VideoFrame]]:
    """Where the cut really begins, and the frame on show at each tick from there.

    `frames` are timed from the piece's start. None from beyond its end is ever shown.
    """
    coming = next(frames, None)
    if coming is None:
        raise MediaError("none of its frames can be decoded")
    first, coming = coming, next(frames, None)
    while coming and coming[0] <= _ROUNDING:
        first, coming = coming, next(frames, None)
    # Ticks that begin on a frame stay clear of the edges between frames.
    zero = first[0] if -1 / own_rate < first[0] <= _ROUNDING else 0.0
    slack, end = float(_JITTER / max(rate, own_rate)), piece.end - piece.start - _ROUNDING

    def ticks(shown: av.VideoFrame, coming: Timed | None) -> Iterator[av.VideoFrame]:
        for tick in range(piece.frames):
            while coming and coming[0] < min(end, zero + tick / float(rate) + slack):
                shown, coming = coming[1], next(frames, None)
            yield shown

    return zero, ticks(first[1], coming)


def _progressive(frames: Iterator[Timed]) -> Iterator[Timed]:
    runs = groupby(frames, key=lambda timed: (timed[1].interlaced_frame, _format(timed[1])))
    for (interlaced, _), run in runs:
        yield from _deinterlaced(run) if interlaced else run


def _deinterlaced(frames: Iterator[Timed]) -> Iterator[Timed]:
    """The filter gives each frame only when it has seen the next."""
    first = next(frames)
    graph, times = _graph(_input(first[1]), ("bwdif", "mode=send_frame")), deque[float]()

    def ready() -> Iterator[Timed]:
        with suppress(av.BlockingIOError, av.EOFError):
            while True:
                frame = graph.vpull()
                yield times.popleft(), frame

    for time, frame in chain([first], frames):
        times.append(time)
        graph.vpush(frame)
        yield from ready()
    graph.vpush(None)
    yield from ready()


def fitted(
    pictures: Iterator[av.VideoFrame], pixel_aspect: Fraction | None, size: tuple[int, int]
) -> Iterator[av.VideoFrame]:
    """A picture that is held is fitted only once."""
    display = None
    for _, run in groupby(pictures, key=_format):
        first = next(run)
        display = display or Display.of(first, pixel_aspect)
        graph, last = _kept_graph(_input(first), *_fitting(first, display, size)), None
        for picture in chain([first], run):
            if picture is not last:
                graph.vpush(picture)
                last, shaped = picture, graph.vpull()
            yield shaped


def _format(picture: av.VideoFrame) -> tuple[int, int, str]:
    return picture.width, picture.height, picture.format.name


def _input(picture: av.VideoFrame) -> Step:
    shape = f"video_size={picture.width}x{picture.height}:pix_fmt={picture.format.name}"
    colours = f"colorspace={picture.colorspace}:range={picture.color_range}"
    return "buffer", f"{shape}:{colours}:time_base=1/1000"


def _graph(*steps: Step) -> Graph:
    graph = Graph()
    graph.link_nodes(*(graph.add(*step) for step in steps), graph.add("buffersink")).configure()
    return graph


# The tables that map high dynamic range take seconds to build.
_kept_graph = lru_cache(maxsize=8)(_graph)


def _fitting(picture: av.VideoFrame, display: Display, size: tuple[int, int]) -> Iterator[Step]:
    factor = min(size[0] / display.width, size[1] / display.height)
    across, down = (
        max(2, round(side * factor / 2) * 2) for side in (display.width, display.height)
    )
    width, height = display.stored((across, down))
    yield "scale", f"{width}:{height}:flags=lanczos+accurate_rnd:{_colours(picture)}"
    yield "format", "yuv420p"
    if display.transposed:
        yield "transpose", "cclock_flip"
    if display.flip_x:
        yield "hflip", None
    if display.flip_y:
        yield "vflip", None
    yield "pad", f"{size[0]}:{size[1]}:-1:-1"
    yield "setsar", "1"


def _colours(picture: av.VideoFrame) -> str:
    """To Rec. 709."""
    is_large = picture.height > _TALLEST_STANDARD_DEFINITION
    guessed = picture.colorspace == _UNSPECIFIED and is_large and picture.color_range != _FULL
    options = (
        f"in_color_matrix={'bt709' if guessed else 'auto'}:out_color_matrix=bt709:out_range=tv"
    )
    if picture.color_trc in _HIGH_DYNAMIC_RANGE:
        options += ":out_transfer=bt709:out_primaries=bt709:intent=perceptual"
    return options
