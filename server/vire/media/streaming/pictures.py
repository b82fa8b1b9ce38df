"""Pictures as a browser wants them: upright, progressive and small."""

from collections.abc import Iterator
from fractions import Fraction

import av
from av.filter import Graph

from vire.media.display import Display

_LONG_SIDE, _SHORT_SIDE = 1280, 720
_UNSPECIFIED = 2
_TALLEST_STANDARD_DEFINITION = 576


class Shaper:
    """Gives every picture the first one's size, even where a broadcast changes format."""

    def __init__(self, first: av.VideoFrame, pixel_aspect: Fraction | None, pixels: str) -> None:
        self._display = display = Display.of(first, pixel_aspect)
        short, long = sorted((display.width, display.height))
        factor = min(1, _LONG_SIDE / long, _SHORT_SIDE / short)
        self.width = max(2, round(display.width * factor / 2) * 2)
        self.height = max(2, round(display.height * factor / 2) * 2)
        self._pixels = pixels
        self._format: tuple[object, ...] = ()

    def __call__(self, picture: av.VideoFrame) -> av.VideoFrame:
        found = picture.width, picture.height, picture.format.name, picture.interlaced_frame
        if found != self._format:
            self._format, self._graph = found, self._graph_for(picture)
        self._graph.vpush(picture)
        return self._graph.vpull()

    def _graph_for(self, picture: av.VideoFrame) -> Graph:
        graph = Graph()
        source = graph.add(
            "buffer",
            f"video_size={picture.width}x{picture.height}:pix_fmt={picture.format.name}"
            ":time_base=1/1000",
        )
        filters = [graph.add(*step) for step in self._steps(picture)]
        graph.link_nodes(source, *filters, graph.add("buffersink")).configure()
        return graph

    def _steps(self, picture: av.VideoFrame) -> Iterator[tuple[str, str | None]]:
        display = self._display
        width, height = display.stored((self.width, self.height))
        untagged_hd = (
            picture.colorspace == _UNSPECIFIED and picture.height > _TALLEST_STANDARD_DEFINITION
        )
        colours = f"in_color_matrix={'bt709' if untagged_hd else 'auto'}:out_color_matrix=bt709"
        if picture.interlaced_frame:
            yield "field", "top"
        yield "scale", f"{width}:{height}:flags=bilinear:{colours}:out_range=tv"
        yield "format", self._pixels
        if display.transposed:
            yield "transpose", "cclock_flip"
        if display.flip_x:
            yield "hflip", None
        if display.flip_y:
            yield "vflip", None
        yield "setsar", "1"
