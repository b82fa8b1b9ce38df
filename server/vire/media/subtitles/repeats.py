"""Text that is shown more than once though it is said once."""

from dataclasses import replace
from itertools import pairwise

from vire.media.subtitles.cues import Cue

_INSTANT = 0.05
_ANIMATION_STEP = 0.15
_LONGEST_ROLL = 4
# In rolling captions at least every other cue scrolls, but for pauses; elsewhere hardly any does.
_SHARE_OF_SCROLLS = 0.2


def without_repeats(cues: list[Cue]) -> list[Cue]:
    """The cues, which must be in order of time, with each line where it first appears."""
    scrolls = sum(_scrolls(before, cue) for before, cue in pairwise(cues))
    if scrolls and scrolls >= _SHARE_OF_SCROLLS * (len(cues) - 1):
        cues = _unrolled(cues)
    return _without_layers([cue for cue in cues if cue.lines])


def _scrolls(before: Cue, cue: Cue) -> bool:
    """Whether `cue` repeats the one before in a way that only rolling captions do."""
    carried = _carried(before, cue)
    if not carried:
        return False
    timed = bool(before.lines[-1].marks)
    return carried < len(cue.lines) or timed or cue.end - cue.start < _INSTANT


def _carried(before: Cue, cue: Cue) -> int:
    """How many lines at the top of `cue` were at the bottom of the one before."""
    most = min(len(before.lines), len(cue.lines), _LONGEST_ROLL)
    if cue.start - before.end > _INSTANT:
        most = min(most, len(cue.lines) - 1)
    counts = [
        count
        for count in range(most, 0, -1)
        # Word times are given only when a line is new.
        if all(
            old.text == new.text and not new.marks
            for old, new in zip(before.lines[-count:], cue.lines, strict=False)
        )
    ]
    # Two equal lines after two equal lines: the lower one is said again.
    return next((count for count in counts if count < len(cue.lines)), max(counts, default=0))


def _unrolled(cues: list[Cue]) -> list[Cue]:
    fresh, held = cues[:1], False
    for before, cue in pairwise(cues):
        carried = _carried(before, cue)
        # A finished line is held once while the rest scrolls away; after that it is said anew.
        if held and carried == len(cue.lines):
            carried = 0
        held = 0 < carried == len(cue.lines)
        if held:
            fresh[-1] = replace(fresh[-1], end=cue.end)
        else:
            fresh.append(replace(cue, lines=cue.lines[carried:]))
    return fresh


def _without_layers(cues: list[Cue]) -> list[Cue]:
    """Typesetters draw one text in several layers, and move it by redrawing it on every frame."""
    kept: list[Cue] = []
    latest: dict[object, int] = {}
    for cue in cues:
        position = latest.get(cue.lines)
        if position is not None and _redraws(kept[position], cue):
            kept[position] = replace(kept[position], end=max(kept[position].end, cue.end))
        else:
            latest[cue.lines] = len(kept)
            kept.append(cue)
    return kept


def _redraws(before: Cue, cue: Cue) -> bool:
    is_step = cue.start - before.end < _INSTANT and cue.end - cue.start < _ANIMATION_STEP
    return is_step or cue.start - before.start < _INSTANT
