"""Watching a video for text: follow the lines that are known, and read only what is new."""

import statistics
from collections import deque
from dataclasses import dataclass

import numpy as np

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.changes import Changes, edges_of
from vire.analysis.screen_text.finding import Page, covers
from vire.analysis.screen_text.following import STILL, Pattern, Step, Trail, opposite
from vire.analysis.screen_text.lines import LONGEST_GAP, Line, absorb, is_long, is_text
from vire.analysis.screen_text.outlines import Outline

LOOKS_PER_SECOND = 3
SWEEP_LOOKS = 6
"""Strokes that never hold still are read once in this many looks."""
_ARRIVAL_LOOKS = 4
_REMEMBERED_LOOKS = 2 * SWEEP_LOOKS
_DOUBTFUL = 0.98
_HALF_A_LOOK = 0.5 / LOOKS_PER_SECOND


@dataclass(slots=True, eq=False)
class _Followed:
    line: Line
    trail: Trail
    intact_until: float
    doubtful: Outline | None
    """Its outline, counted from the corner of its box, if it deserves a second reading."""


class Watcher:
    """Give it the picture `LOOKS_PER_SECOND` times a second, as a grey view and as a page."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._lines: list[Line] = []
        self._changes = Changes(size)
        self._looks: deque[tuple[float, np.ndarray]] = deque(maxlen=_REMEMBERED_LOOKS)
        self._followed: list[_Followed] = []
        self._lately_lost: list[Line] = []
        self._drift = STILL

    def lines(self) -> list[Line]:
        return [line for line in self._lines if is_text(line.text, line.confidence)]

    def look(self, number: int, grey: np.ndarray, page: Page) -> None:
        time, edges = number / LOOKS_PER_SECOND, edges_of(grey)
        self._looks.append((time, edges))
        self._follow(time, edges)
        is_sweep = number % SWEEP_LOOKS == 0
        if is_sweep:
            self._read_again(page)
        for band in self._bands_to_read(edges, is_sweep):
            self._changes.mark_seen(edges, band)
            for outline in page.find(band, self._is_known):
                self._read(page, outline)
        if is_sweep:
            self._drop_remnants()

    def _follow(self, time: float, edges: np.ndarray) -> None:
        self._lately_lost = [line for line in self._lately_lost if time - line.end <= LONGEST_GAP]
        for followed in self._followed.copy():
            trail = followed.trail.advanced(edges, self._drift)
            if trail is None:
                self._lose(followed)
                self._changes.forget(followed.trail.box)
                continue
            if followed.trail.is_intact and not trail.is_intact:
                self._changes.forget(trail.box)
            followed.trail = trail
            followed.line.end, followed.line.last_box = time + _HALF_A_LOOK, trail.box
            if trail.is_intact:
                followed.intact_until = followed.line.end
        self._drift = _commonest_move([followed.trail.step for followed in self._followed])

    def _drop_remnants(self) -> None:
        """Where a sweep reads nothing, the edges that are left belong to the picture behind."""
        for followed in [followed for followed in self._followed if not followed.trail.is_intact]:
            followed.line.end = followed.intact_until
            self._lose(followed)

    def _lose(self, followed: _Followed) -> None:
        self._followed.remove(followed)
        self._lately_lost.append(followed.line)

    def _bands_to_read(self, edges: np.ndarray, is_sweep: bool) -> list[Box]:
        if is_sweep:
            return self._changes.unread(edges, self._known())
        recent = [edges for _, edges in self._looks][-_ARRIVAL_LOOKS:]
        return self._changes.arrived(recent, self._known()) if len(recent) > 1 else []

    def _known(self) -> list[Box]:
        return [followed.trail.box for followed in self._followed if followed.trail.is_intact]

    def _is_known(self, box: Box) -> bool:
        return any(covers(known, box) for known in self._known())

    def _read(self, page: Page, outline: Outline) -> None:
        time, edges = self._looks[-1]
        box = outline.box & Box.of(edges)
        is_half_hidden = self._drift[1] and (box.top == 0 or box.bottom == len(edges))
        if is_half_hidden or not box.area:
            return
        text, confidence = page.read(outline)
        # Print too poor to read is followed all the same, or it would be tried at every sweep.
        if not (is_text(text, confidence) or is_long(text)):
            return
        trail, start, first_box = self._trace_back(Pattern(edges, box), box)
        reading = Line(text, confidence, start, time + _HALF_A_LOOK, first_box, box)
        replaced = [followed for followed in self._followed if _gives_way(followed.trail, box)]
        for followed in replaced:
            self._lose(followed)
        line = self._record(reading)
        for old in replaced:
            if old.line is not line:
                _hand_over(old, reading)
        doubtful = outline.moved(-box.left, -box.top) if confidence < _DOUBTFUL else None
        self._followed.append(_Followed(line, trail, line.end, doubtful))

    def _read_again(self, page: Page) -> None:
        """Noise and the picture behind change, so a later frame may read better."""
        for followed in self._followed:
            if followed.doubtful and followed.trail.is_intact:
                text, confidence = page.read(followed.doubtful.moved(*followed.trail.box[:2]))
                followed.doubtful = None
                if confidence > followed.line.confidence:
                    followed.line.text, followed.line.confidence = text, confidence

    def _trace_back(self, pattern: Pattern, box: Box) -> tuple[Trail, float, Box]:
        """The trail of a line that has just been read, and when and where it came into view."""
        past = [Trail(pattern, box)]
        for _, edges in list(self._looks)[-2::-1]:
            earlier = past[-1].advanced(edges, opposite(self._drift))
            if earlier is None or not earlier.is_intact:
                break
            past.append(earlier)
        step = past[1].step if len(past) > 1 else None
        return (
            Trail(pattern, box, step and opposite(step)),
            self._looks[-len(past)][0],
            past[-1].box,
        )

    def _record(self, reading: Line) -> Line:
        """The line that `reading` continues, or else itself."""
        for n in reversed(range(len(self._lately_lost))):
            if absorb(self._lately_lost[n], reading):
                return self._lately_lost.pop(n)
        self._lines.append(reading)
        return reading


def _gives_way(trail: Trail, box: Box) -> bool:
    """Whether a line that is read in `box` takes the place of the one on `trail`."""
    return covers(box, trail.box) or (not trail.is_intact and covers(trail.box, box))


def _hand_over(old: _Followed, new: Line) -> None:
    """Two lines that look alike still cannot be in one place at once."""
    if not old.trail.is_intact:
        new.start = max(new.start, old.intact_until + _HALF_A_LOOK)
    old.line.end = max(old.line.start + _HALF_A_LOOK, new.start - _HALF_A_LOOK)


def _commonest_move(steps: list[Step | None]) -> Step:
    """Lines that quiver by a pixel are standing still."""
    moves = [step for step in steps if step and max(map(abs, step)) > 1]
    return statistics.mode(moves) if moves else STILL
