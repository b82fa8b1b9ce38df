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
_SHORTEST = 8
_MARGIN = (32, 8)
_CLOSE_PIXELS = 4_000_000


class Networks(Protocol):
    def text_map(self, image: np.ndarray) -> np.ndarray: ...

    def recognise(self, strip: np.ndarray) -> tuple[str, float]: ...


class Page:
    """One picture, which `render` gives as RGB at any size, and only when it is needed.

    Text is looked for, and places are given, at the modest size `view`. It is read at `detail`.
    A dense page takes long, so `pulse` is called before each run of a network.
    """

    def __init__(
        self,
        render: Callable[[Size], np.ndarray],
        view: Size,
        detail: Size,
        networks: Networks,
        pulse: Callable[[], None],
    ) -> None:
        self._render, self._detail_size = render, detail
        self._networks, self._pulse = networks, pulse
        self._whole = Box(0, 0, *view)
        self._scale = np.divide(detail, view)
        most = (_CLOSE_PIXELS / self._whole.area) ** 0.5
        self._zoom = min(max(2, round(self._scale.min())), most)

    def find(self, band: Box, is_known: Callable[[Box], bool]) -> list[Outline]:
        """The lines in `band`, other than those that are known."""
        coarse = self._detect_whole(band, 1, is_known)
        doubts = [o.box.grown(*_MARGIN) & self._whole for o in coarse if _is_doubtful(o)]
        clear = [o for o in coarse if o.score >= _LEAST_SCORE and not _is_doubtful(o)]

        def is_settled(box: Box) -> bool:
            return is_known(box) or any(covers(outline.box, box) for outline in clear)

        close: list[Outline] = []
        for region in merge_overlapping(doubts):
            found = self._detect_whole(region, self._zoom, is_settled)
            close += _not_covered([o for o in found if o.score >= _LEAST_SCORE], by=close)
        return _not_covered(clear, by=close) + close

    def read(self, outline: Outline) -> tuple[str, float]:
        self._pulse()
        return self._networks.recognise(cut_strip(self._detail, outline.corners * self._scale))

    @cached_property
    def _view(self) -> np.ndarray:
        return self._render(self._whole[2:])

    @cached_property
    def _detail(self) -> np.ndarray:
        return self._render(self._detail_size)

    def _detect_whole(
        self, region: Box, zoom: float, is_known: Callable[[Box], bool]
    ) -> list[Outline]:
        """New lines, from a larger region if this one turns out to cut through some."""
        found = [o for o in self._detect(region, zoom) if not is_known(o.box)]
        cut = [o.box for o in found if o.score >= _LEAST_SCORE and self._is_cut(o, region)]
        if cut:
            for box in cut:
                region |= box.grown(self._whole.width, box.height) & self._whole
            found = [o for o in self._detect(region, zoom) if not is_known(o.box)]
        return [outline for outline in found if not self._is_cut(outline, region)]

    def _detect(self, region: Box, zoom: float) -> list[Outline]:
        self._pulse()
        image = self._view[region.pixels] if zoom == 1 else self._enlarged(region, zoom)
        outlines = filter(_may_be_a_line, trace_outlines(self._networks.text_map(image)))
        return [outline.placed(region, Box.of(image)[2:]) for outline in outlines]

    def _enlarged(self, region: Box, zoom: float) -> np.ndarray:
        source = Box.around(np.reshape(region, (2, 2)) * self._scale)
        size = round(region.width * zoom), round(region.height * zoom)
        method = cv2.INTER_AREA if source.width > 1.5 * size[0] else cv2.INTER_LINEAR
        return cv2.resize(self._detail[source.pixels], size, interpolation=method)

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


def _may_be_a_line(outline: Outline) -> bool:
    """A square holds one character at most, and far more often a wheel or a window."""
    return outline.length >= max(_SHORTEST, 1.2 * outline.height)


def _is_doubtful(outline: Outline) -> bool:
    return outline.height < (_SMALL if outline.score >= _CLEAR_SCORE else _LARGE)
