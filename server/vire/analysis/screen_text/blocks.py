"""Joining lines into captions and paragraphs."""

from collections.abc import Iterator

from vire.analysis.screen_text.boxes import Box
from vire.analysis.screen_text.lines import Line
from vire.analysis.transcript import Segment

_TOGETHER = 1.1
"""The lines of a block come and go within this many seconds of each other."""


def join_blocks(lines: list[Line]) -> list[Segment]:
    """One segment per block, by time and then from the top."""
    blocks = [block for group in _arriving_together(lines) for block in _blocks(_rows(group))]
    return sorted(map(_segment, blocks), key=lambda segment: segment.start)


def _arriving_together(lines: list[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    for line in sorted(lines, key=lambda line: line.start):
        if group and line.start - group[0].start > _TOGETHER:
            yield group
            group = []
        group.append(line)
    yield group


def _rows(lines: list[Line]) -> list[Line]:
    """Join the pieces of a row, which the detector parts at wide spaces."""
    rows: list[Line] = []
    for line in sorted(lines, key=lambda line: line.box.left):
        for n, row in enumerate(rows):
            if _belong_together(row, line) and _is_beside(row.box, line.box):
                whole = _segment([row, line])
                rows[n] = Line(
                    whole.text, row.confidence, row.box | line.box, whole.start, whole.end
                )
                break
        else:
            rows.append(line)
    return rows


def _blocks(rows: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for row in sorted(rows, key=lambda row: row.box.top):
        for block in reversed(blocks):
            if _belong_together(block[-1], row) and _is_above(block[-1].box, row.box):
                block.append(row)
                break
        else:
            blocks.append([row])
    return blocks


def _belong_together(one: Line, other: Line) -> bool:
    low, high = sorted((one.box.height, other.box.height))
    at_once = max(one.start, other.start) <= min(one.end, other.end)
    return high <= 1.7 * low and at_once and abs(one.end - other.end) <= _TOGETHER


def _is_beside(left: Box, right: Box) -> bool:
    height = min(left.height, right.height)
    return (left & right).height >= 0.6 * height and abs(right.left - left.right) <= height


def _is_above(upper: Box, lower: Box) -> bool:
    height = min(upper.height, lower.height)
    return (upper & lower).width > 0 and -0.6 * height <= lower.top - upper.bottom <= 0.8 * height


def _segment(lines: list[Line]) -> Segment:
    start, end = min(line.start for line in lines), max(line.end for line in lines)
    return Segment(start, end, " ".join(line.text for line in lines))
