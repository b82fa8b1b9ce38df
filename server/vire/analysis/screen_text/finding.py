"""Finding lines of text: a coarse pass, then a close look at what may be small print."""

from collections.abc import Callable, Iterator
from typing import Protocol

import cv2
import numpy as np

from vire.analysis.screen_text.boxes import Box, merge_overlapping
from vire.analysis.screen_text.outlines import Outline, cut_strip, trace_outlines

_CLEAR_SCORE = 0.7
_CLEAR_HEIGHT = 11
_LEAST_SCORE = 0.5
_LEAST_HEIGHT = 5
_CLOSE_MARGIN = (32, 8)
_CLOSE_PIXELS = 4_000_000


class Networks(Protocol):
    def text_map(self, image: np.ndarray) -> np.ndarray: ...

    def recognise(self, strip: np.ndarray) -> tuple[str, float]: ...


class Page:
    """One picture. Places are given in its view, a copy at the modest size `size`."""

    def __init__(self, picture: np.ndarray, size: tuple[int, int], networks: Networks) -> None:
        self._picture = picture
        self._networks = networks
        self._whole = Box(0, 0, *size)
        self._scale = np.divide(picture.shape[1::-1], size)
        most = (_CLOSE_PIXELS / self._whole.area) ** 0.5
        self._zoom = min(max(2, round(self._scale.min())), most)

    def find(self, region: Box, is_known: Callable[[Box], bool]) -> Iterator[Outline]:
        """The lines that lie wholly in `region`, other than those that are known."""
        clear: list[Box] = []
        doubtful: list[Box] = []
        for outline in self._detect(region, zoom=1):
            if is_known(outline.box) or self._is_cut(outline, region):
                continue
            if outline.score >= _CLEAR_SCORE and outline.height >= _CLEAR_HEIGHT:
                clear.append(outline.box)
                yield outline
            else:
                doubtful.append(outline.box.grown(*_CLOSE_MARGIN) & self._whole)
        for part in merge_overlapping(doubtful):
            for outline in self._look_closely(part):
                if not (is_known(outline.box) or any(covers(box, outline.box) for box in clear)):
                    yield outline

    def read(self, outline: Outline) -> tuple[str, float]:
        return self._networks.recognise(cut_strip(self._picture, outline.corners * self._scale))

    def _look_closely(self, region: Box) -> list[Outline]:
        found = [
            outline
            for outline in self._detect(region, self._zoom)
            if outline.score >= _LEAST_SCORE and outline.height * self._zoom >= _LEAST_HEIGHT
        ]
        return [outline for outline in found if not self._is_cut(outline, region)]

    def _detect(self, region: Box, zoom: float) -> list[Outline]:
        source = Box.around(np.reshape(region, (2, 2)) * self._scale)
        size = round(region.width * zoom), round(region.height * zoom)
        method = cv2.INTER_AREA if size[0] < source.width else cv2.INTER_LINEAR
        image = cv2.resize(self._picture[source.pixels], size, interpolation=method)
        outlines = trace_outlines(self._networks.text_map(image))
        return [outline.placed(region, size) for outline in outlines]

    def _is_cut(self, outline: Outline, region: Box) -> bool:
        """Whether the line runs out of `region` into the rest of the picture."""
        slack = round(outline.height / 8)
        inside = outline.box.grown(-slack, -slack) & self._whole
        return (inside & region) != inside


def covers(known: Box, found: Box) -> bool:
    """Whether `found` is the line in `known`, or a piece of it, give or take the margins."""
    shared = known & found
    return shared.height >= 0.6 * found.height and found.width - shared.width <= 0.6 * known.height
