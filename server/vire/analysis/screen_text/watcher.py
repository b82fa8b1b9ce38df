"""Watching a video for text: follow the lines that are known, and read only what is new."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.changes import Changes, edges_of
from vire.analysis.screen_text.finding import Page, covers
from vire.analysis.screen_text.following import Pattern
from vire.analysis.screen_text.lines import LONGEST_GAP, Line, absorb, is_text
from vire.analysis.screen_text.outlines import Outline

LOOKS_PER_SECOND = 3
SWEEP_LOOKS = 6
"""Strokes that never hold still are read once in this many looks."""
_ARRIVAL_LOOKS = 4
_REMEMBERED_LOOKS = 2 * SWEEP_LOOKS


@dataclass(slots=True)
class _Followed:
    line: Line
    pattern: Pattern


class Watcher:
    """Give it a view `LOOKS_PER_SECOND` times a second, and a page when it asks for one."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.lines: list[Line] = []
        self._changes = Changes(size)
        self._looks: deque[tuple[float, np.ndarray]] = deque(maxlen=_REMEMBERED_LOOKS)
        self._followed: list[_Followed] = []
        self._lately_lost: list[Line] = []

    def look(self, number: int, grey: np.ndarray, open_page: Callable[[], Page]) -> None:
        time, edges = number / LOOKS_PER_SECOND, edges_of(grey)
        self._looks.append((time, edges))
        self._follow(time, edges)
        bands = self._bands_to_read(edges, is_sweep=number % SWEEP_LOOKS == 0)
        if not bands:
            return
        page = open_page()
        for band in bands:
            self._changes.mark_seen(edges, band)
            for outline in page.find(band, self._is_known):
                self._read(page, outline)

    def _follow(self, time: float, edges: np.ndarray) -> None:
        self._lately_lost = [line for line in self._lately_lost if time - line.end <= LONGEST_GAP]
        for followed in self._followed.copy():
            box = followed.pattern.locate(edges, followed.line.last_box)
            if box is None:
                self._lose(followed)
            else:
                followed.line.last_box, followed.line.end = box, _shortly_after(time)

    def _lose(self, followed: _Followed) -> None:
        self._followed = [other for other in self._followed if other is not followed]
        self._lately_lost.append(followed.line)
        self._changes.forget(followed.line.last_box)

    def _bands_to_read(self, edges: np.ndarray, is_sweep: bool) -> list[Box]:
        known = [followed.line.last_box for followed in self._followed]
        if is_sweep:
            return self._changes.unread(edges, known)
        recent = [edges for _, edges in self._looks][-_ARRIVAL_LOOKS:]
        return self._changes.arrived(recent, known)

    def _is_known(self, box: Box) -> bool:
        return any(covers(followed.line.last_box, box) for followed in self._followed)

    def _read(self, page: Page, outline: Outline) -> None:
        time, edges = self._looks[-1]
        box = outline.box & Box.of(edges)
        if not box.area:
            return
        pattern = Pattern(edges, box)
        if self._is_rolling_in(pattern, box):
            self._changes.forget(box)
            return
        text, confidence = page.read(outline)
        if not is_text(text, confidence):
            return
        for outgrown in [
            followed for followed in self._followed if covers(box, followed.line.last_box)
        ]:
            self._lose(outgrown)
        start, first_box = self._trace_back(pattern, box)
        reading = Line(text, confidence, start, _shortly_after(time), first_box, box)
        self._followed.append(_Followed(self._record(reading), pattern))

    def _trace_back(self, pattern: Pattern, box: Box) -> tuple[float, Box]:
        """When and where the line came into view."""
        start = self._looks[-1][0]
        for time, edges in reversed(self._looks):
            if (earlier := pattern.locate(edges, box)) is None:
                break
            start, box = time, earlier
        return start, box

    def _is_rolling_in(self, pattern: Pattern, box: Box) -> bool:
        """A line at the top or bottom edge is half hidden, unless it has been standing there."""
        if len(self._looks) < 2:
            return False
        edges = self._looks[-2][1]
        at_edge = box.top == 0 or box.bottom == len(edges)
        return at_edge and pattern.locate(edges, box) != box

    def _record(self, reading: Line) -> Line:
        """The line that `reading` continues, or else itself."""
        for n, line in reversed(list(enumerate(self._lately_lost))):
            if absorb(line, reading):
                return self._lately_lost.pop(n)
        self.lines.append(reading)
        return reading


def _shortly_after(time: float) -> float:
    """When a line that is gone by the next look went, as near as can be told."""
    return time + 0.5 / LOOKS_PER_SECOND
