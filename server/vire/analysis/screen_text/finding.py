"""Finding lines of text: a coarse pass, then a close look at what may be small print."""

from collections.abc import Callable
from functools import cached_property
from typing import Protocol

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box, merge_overlapping
from vire.analysis.screen_text.outlines import Outline, cut_strip, trace_outlines

Size = tuple[int, int]

_LEAST_SCORE = 0.5
_CLEAR_SCORE = 0.7
# Heights of outlines in the detector's pixels: below the first it starts to break lines
# and run them together, and above the second a closer look tells it nothing more.
_SMALL = 11
_LARGE = 24
_LEAST_HEIGHT = 5
_CLOSE_MARGIN = (32, 8)
_CLOSE_PIXELS = 4_000_000


class Networks(Protocol):
    def text_map(self, image: np.ndarray) -> np.ndarray: ...

    def recognise(self, strip: np.ndarray) -> tuple[str, float]: ...


class Page:
    """One picture, which `render` gives as RGB at any size.

    Text is looked for, and places are given, at the modest size `view`. It is read at `detail`.
    """

    def __init__(
        self, render: Callable[[Size], np.ndarray], view: Size, detail: Size, networks: Networks
    ) -> None:
        self._render, self._detail_size = render, detail
        self._view = render(view)
        self._networks = networks
        self._whole = Box(0, 0, *view)
        self._scale = np.divide(detail, view)
        most = (_CLOSE_PIXELS / self._whole.area) ** 0.5
        self._zoom = min(max(2, round(self._scale.min())), most)

    def find(self, band: Box, is_known: Callable[[Box], bool]) -> list[Outline]:
        """The lines that lie wholly in `band`, other than those that are known."""
        coarse = [
            outline
            for outline in self._detect(self._view[band.pixels], band)
            if _is_oblong(outline) and not (is_known(outline.box) or self._is_cut(outline, band))
        ]
        doubts = [o.box.grown(*_CLOSE_MARGIN) & self._whole for o in coarse if _is_doubtful(o)]
        close = [o for region in merge_overlapping(doubts) for o in self._look_closely(region)]
        clear = [o for o in coarse if o.score >= _LEAST_SCORE and not _is_doubtful(o)]
        close = _not_covered([o for o in close if not is_known(o.box)], by=clear)
        return _not_covered(clear, by=close) + close

    def read(self, outline: Outline) -> tuple[str, float]:
        return self._networks.recognise(cut_strip(self._detail, outline.corners * self._scale))

    @cached_property
    def _detail(self) -> np.ndarray:
        return self._render(self._detail_size)

    def _look_closely(self, region: Box) -> list[Outline]:
        found = self._detect_enlarged(region)
        if any(self._is_cut(o, region) and _is_level_with(o.box, region) for o in found):
            # The coarse pass saw only a part of the line.
            region = region.grown(self._whole.width, 0) & self._whole
            found = self._detect_enlarged(region)
        return [outline for outline in found if not self._is_cut(outline, region)]

    def _detect_enlarged(self, region: Box) -> list[Outline]:
        source = Box.around(np.reshape(region, (2, 2)) * self._scale)
        size = round(region.width * self._zoom), round(region.height * self._zoom)
        method = cv2.INTER_AREA if source.width > 1.5 * size[0] else cv2.INTER_LINEAR
        image = cv2.resize(self._detail[source.pixels], size, interpolation=method)
        return [
            outline
            for outline in self._detect(image, region)
            if outline.score >= _LEAST_SCORE
            and outline.height * self._zoom >= _LEAST_HEIGHT
            and _is_oblong(outline)
        ]

    def _detect(self, image: np.ndarray, region: Box) -> list[Outline]:
        outlines = trace_outlines(self._networks.text_map(image))
        return [outline.placed(region, Box.of(image)[2:]) for outline in outlines]

    def _is_cut(self, outline: Outline, region: Box) -> bool:
        """Whether the line runs out of `region` into the rest of the picture."""
        slack = round(outline.height / 8)
        inside = outline.box.grown(-slack, -slack) & self._whole
        return (inside & region) != inside


def covers(known: Box, found: Box) -> bool:
    """Whether `found` is the line in `known`, or a piece of it, give or take the margins."""
    shared = known & found
    return shared.height >= 0.6 * found.height and found.width - shared.width <= 0.6 * known.height


def _not_covered(outlines: list[Outline], by: list[Outline]) -> list[Outline]:
    return [o for o in outlines if not any(covers(other.box, o.box) for other in by)]


def _is_oblong(outline: Outline) -> bool:
    """A square holds one character at most, and far more often a wheel or a window."""
    return outline.length >= 1.2 * outline.height


def _is_doubtful(outline: Outline) -> bool:
    return outline.height < (_SMALL if outline.score >= _CLEAR_SCORE else _LARGE)


def _is_level_with(box: Box, region: Box) -> bool:
    return region.top <= box.top and box.bottom <= region.bottom
