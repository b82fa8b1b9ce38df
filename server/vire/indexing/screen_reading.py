"""The text that a file shows on screen, with when it comes and goes."""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from vire.analysis.transcript import Segment
from vire.progress import Report

if TYPE_CHECKING:
    from vire.media.display import Display
    from vire.media.frame import Frame
    from vire.media.video import Video

VERSION = "pp-ocr6-small-1"

_ACTIVITY = "reading text on screen"
# The most pixels in which text is looked for, and from which it is read.
_VIDEO_PIXELS = (640 * 360, 1920 * 1080)
_STILL_PIXELS = (1_000_000, 12_000_000)
_LONGEST_SIDE = 16_384
_LOOKS_AHEAD = 4

Look = tuple[int, "Frame"]


def read_screen_text(path: Path, report: Report) -> list[Segment]:
    """One segment per caption, paragraph or sign, in order of appearance."""
    from vire.analysis.screen_text.blocks import join_blocks
    from vire.analysis.screen_text.finding import Page
    from vire.analysis.screen_text.watcher import Watcher
    from vire.media.video import open_video
    from vire.models.screen_text import load_networks

    report(_ACTIVITY, 0.0)
    with open_video(path) as video:
        if not video.has_picture:
            return []
        frames = video.frames()
        opening = list(islice(frames, 2))
        limits = _VIDEO_PIXELS if len(opening) > 1 else _STILL_PIXELS
        view, detail = (_fitted(video.display, pixels) for pixels in limits)
        view = (max(32, round(view[0] / 32) * 32), max(32, round(view[1] / 32) * 32))

        def open_page(frame: "Frame") -> Page:
            return Page(frame.rgb, view, detail, load_networks())

        watcher = Watcher(view)
        stated_duration = video.stated_duration
        with ThreadPoolExecutor(1) as decoder:
            for number, frame in _ahead(_looks(video, chain(opening, frames)), decoder):
                watcher.look(number, frame.grey(view), partial(open_page, frame))
                report(_ACTIVITY, _share(frame.time, stated_duration))
        blocks = join_blocks(watcher.lines())
        return [replace(block, end=min(block.end, video.duration)) for block in blocks]


def _looks(video: "Video", frames: Iterator["Frame"]) -> Iterator[Look]:
    """The frame that is showing at each tick of the watcher's clock, with the tick's number."""
    from vire.analysis.screen_text.watcher import LOOKS_PER_SECOND, SWEEP_LOOKS

    for frame, following in pairwise(chain(frames, [None])):
        assert frame is not None
        until = following.time if following else max(video.duration, frame.time + 1e-3)
        first, stop = (math.ceil(time * LOOKS_PER_SECOND - 1e-6) for time in (frame.time, until))
        ticks = range(first, stop)
        # A frame that is held for long has nothing more to show after one sweep.
        for number in chain(ticks[:SWEEP_LOOKS], ticks[SWEEP_LOOKS:][-1:]):
            yield number, frame


def _ahead(looks: Iterator[Look], decoder: Executor) -> Iterator[Look]:
    """Decoding goes on while the networks run."""
    coming = deque(decoder.submit(next, looks, None) for _ in range(_LOOKS_AHEAD))
    while look := coming.popleft().result():
        coming.append(decoder.submit(next, looks, None))
        yield look


def _fitted(display: "Display", pixels: int) -> tuple[int, int]:
    factor = math.sqrt(pixels / (display.width * display.height))
    return display.fitted(min(_LONGEST_SIDE, round(max(display.width, display.height) * factor)))


def _share(time: float, duration: float | None) -> float | None:
    return min(1.0, time / duration) if duration else None
