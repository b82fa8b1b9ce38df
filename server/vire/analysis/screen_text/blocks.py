"""Joining lines into captions and paragraphs."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.lines import Line
from vire.analysis.transcript import Segment

_TOGETHER = 1.1
"""Neighbours in a block come and go within this many seconds of each other."""
_LONGEST_ARRIVAL = 4.0
"""A roll of credits with no gaps is cut into blocks that take this long to come in."""

Gap = Callable[[Box, Box], int | None]
"""How far the second box is from the first, if it can come next."""


def join_blocks(lines: list[Line]) -> list[Segment]:
    """One segment per block, by time and then from the top."""
    rows = [_joined(pieces) for pieces in _chains(lines, _gap_beside)]
    blocks = [_joined(chain) for chain in _chains(rows, _gap_below)]
    blocks.sort(key=lambda block: (block.start, block.first_box.top, block.first_box.left))
    return [Segment(block.start, block.end, block.text) for block in blocks]


def _chains(lines: list[Line], gap: Gap) -> list[list[Line]]:
    lines = sorted(lines, key=lambda line: line.start)
    successor = _successors(lines, gap)
    chains: list[list[Line]] = []
    for head in sorted(set(range(len(lines))) - set(successor.values())):
        chains.append([lines[n := head]])
        while n in successor:
            n = successor[n]
            if abs(lines[n].start - chains[-1][0].start) > _LONGEST_ARRIVAL:
                chains.append([])
            chains[-1].append(lines[n])
    return chains


def _successors(lines: list[Line], gap: Gap) -> dict[int, int]:
    """Link the closest pairs first; no line has two before it or two after, and none loops."""
    successor: dict[int, int] = {}
    predecessor: dict[int, int] = {}
    for _, first, second in sorted(_neighbours(lines, gap)):
        if first in successor or second in predecessor:
            continue
        last = second
        while last in successor:
            last = successor[last]
        if last != first:
            successor[first], predecessor[second] = second, first
    return successor


def _neighbours(lines: list[Line], gap: Gap) -> list[tuple[int, int, int]]:
    starts = [line.start for line in lines]
    pairs = []
    for first, line in enumerate(lines):
        earliest, latest = line.start - _TOGETHER, line.start + _TOGETHER
        for second in range(bisect_left(starts, earliest), bisect_right(starts, latest)):
            other = lines[second]
            time = max(line.start, other.start)
            if time < min(line.end, other.end) and abs(line.end - other.end) <= _TOGETHER:
                boxes = line.box_at(time), other.box_at(time)
                if _are_alike(*boxes) and (distance := gap(*boxes)) is not None:
                    pairs.append((distance, first, second))
    return pairs


def _are_alike(one: Box, other: Box) -> bool:
    return max(one.height, other.height) <= 1.8 * min(one.height, other.height)


def _gap_beside(left: Box, right: Box) -> int | None:
    """The detector parts a row at wide spaces."""
    height, gap = min(left.height, right.height), right.left - left.right
    is_next = (left & right).height >= 0.6 * height and abs(gap) <= height
    return gap if is_next and left.left < right.left else None


def _gap_below(upper: Box, lower: Box) -> int | None:
    height, gap = min(upper.height, lower.height), lower.top - upper.bottom
    return gap if (upper & lower).width and -0.6 * height <= gap <= 0.9 * height else None


def _joined(lines: list[Line]) -> Line:
    start, end = min(line.start for line in lines), max(line.end for line in lines)
    first_box, last_box = lines[0].box_at(start), lines[0].box_at(end)
    for line in lines[1:]:
        first_box, last_box = first_box | line.box_at(start), last_box | line.box_at(end)
    text = " ".join(line.text for line in lines)
    return replace(
        lines[0], text=text, start=start, end=end, first_box=first_box, last_box=last_box
    )
