"""Footage with captions, lower thirds, slides and rolling credits, whose words are known."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vire.analysis.transcript import Segment
from vire.media.video import open_video

Size = tuple[int, int]
Colour = tuple[int, int, int]

RATE = 25
FONTS = ["Sans", "Sans-Bold", "Sans-Oblique", "Serif", "Serif-Bold", "SansMono"]
LIGHT = [(255, 255, 255), (255, 230, 60), (140, 230, 255), (225, 225, 225), (255, 170, 170)]
DARK = [(0, 0, 0), (20, 40, 110), (110, 20, 20), (20, 80, 50), (70, 70, 70)]
WORDS = """
    the of and to in is was for with on at by from after before will not all new more two first
    harbour minister village weather railway engine council festival museum river winter market
    bridge election farmer school island storm budget forest doctor airport theatre morning coffee
    telescope quarter revenue method sample result pressure signal network oxygen climate journey
    opens closes rises follows returns agrees builds measures explains crosses finds carries needs
    yellow narrow quiet early northern local public simple frozen ancient little difficult annual
""".split()  # noqa: SIM905
SYLLABLES = "an bel cor da el fen gar hol is jo kal lin mar no per ros sten tur vik wen".split()  # noqa: SIM905


@dataclass(frozen=True)
class Overlay:
    """A picture of `text`, laid over the footage while the text lasts."""

    shown: Segment
    image: Image.Image
    place: tuple[int, int]
    fade: float = 0.0
    velocity: float = 0.0
    """Pixels a second, downwards."""

    def paste(self, frame: Image.Image, time: float) -> None:
        since, until = time - self.shown.start, self.shown.end - time
        if since < 0 or until <= 0:
            return
        mask = self.image.getchannel("A")
        if (opacity := min(since, until) / self.fade if self.fade else 1) < 1:
            mask = mask.point(lambda alpha: alpha * opacity)
        frame.paste(self.image, (self.place[0], round(self.place[1] + self.velocity * since)), mask)


class Designer:
    """Draws the overlays of one video."""

    def __init__(self, chance: random.Random, size: Size, seconds: float) -> None:
        self.chance, self.seconds = chance, seconds
        self.width, self.height = size

    def captions(self) -> Iterator[Overlay]:
        """One or two lines of any size, colour and place: outlined, boxed or bare."""
        pick = self.chance
        for start, end in self._spells(1.2, 4.5, pauses=(0, 0, 0.2, 1.5)):
            font = self._font(pick.uniform(0.03, 0.075))
            lines = [self._phrase(font, pick.uniform(0.3, 0.8)) for _ in range(pick.randint(1, 2))]
            style = pick.choice(["outlined", "outlined", "boxed", "bare"])
            ground = (*pick.choice(DARK), 190 if style == "boxed" else 0)
            image = _draw(lines, font, pick.choice(LIGHT), ground, outlined=style == "outlined")
            across, down = pick.choice([0.5, 0.5, 0.1, 0.9]), pick.choice([0.93, 0.93, 0.06, 0.5])
            place = (
                round((self.width - image.width) * across),
                round((self.height - image.height) * down),
            )
            yield Overlay(
                Segment(start, end, " ".join(lines)), image, place, pick.choice([0, 0, 0.3])
            )

    def lower_thirds(self) -> Iterator[Overlay]:
        """A name over a smaller role, and a channel's logo that never goes."""
        logo = self._name().upper()
        image = _draw([logo], self._font(0.035), LIGHT[0], (*DARK[1], 150))
        yield Overlay(Segment(0, self.seconds, logo), image, (self.width - image.width - 30, 24))
        for start, end in self._spells(3, 6, pauses=(1, 3, 5)):
            top, small = round(self.height * 0.76), self._font(self.chance.uniform(0.022, 0.035))
            name, role = f"{self._name()} {self._name()}", self._phrase(small, 0.4)
            for text, font in (name, self._font(0.05)), (role, small):
                image = _draw([text], font, self.chance.choice(DARK), (240, 240, 240, 230))
                yield Overlay(Segment(start, end, text), image, (self.width // 14, top), fade=0.4)
                top += image.height

    def slides(self) -> Iterator[Overlay]:
        """A title, points that may come one by one, and a footnote in small print."""
        pick = self.chance
        for start, end in self._spells(5, 14, pauses=(0,)):
            ink, paper = pick.sample([pick.choice(DARK), pick.choice([LIGHT[0], LIGHT[3]])], 2)
            sheet = Image.new("RGBA", (self.width, self.height), paper)
            yield Overlay(Segment(start, end, ""), sheet, (0, 0))
            count, body = pick.randint(3, 7), self._font(pick.uniform(0.028, 0.045))
            step = pick.choice([0, (end - start) / (count + 1)])
            rows = [
                (start, self._font(0.07), 0.05),
                (start, self._font(pick.uniform(0.016, 0.022)), 0.92),
            ]
            rows += [(start + n * step, body, 0.24 + 0.09 * n) for n in range(count)]
            for since, font, down in rows:
                text = self._phrase(font, pick.uniform(0.35, 0.8))
                place = self.width // 14, round(self.height * down)
                yield Overlay(
                    Segment(since, end, text), _draw([text], font, ink, (*paper, 0)), place
                )

    def credits(self) -> Iterator[Overlay]:
        """Roles and names that roll up the darkened picture."""
        veil = Image.new("RGBA", (self.width, self.height), (0, 0, 0, 190))
        yield Overlay(Segment(0, self.seconds, ""), veil, (0, 0))
        font = self._font(self.chance.uniform(0.03, 0.045))
        speed, start = self.height / self.chance.uniform(6, 10), 0.0
        while start < self.seconds - 2:
            text = f"{self.chance.choice(WORDS).title()} {self._name()} {self._name()}"
            image = _draw([text], font, LIGHT[0], (0, 0, 0, 0))
            shown = Segment(start, start + (self.height + image.height) / speed, text)
            yield Overlay(shown, image, ((self.width - image.width) // 2, self.height), 0, -speed)
            start += font.size * self.chance.choice([1.4, 1.4, 3]) / speed

    def _spells(
        self, least: float, most: float, pauses: Sequence[float]
    ) -> Iterator[tuple[float, float]]:
        start = self.chance.choice(pauses)
        while start + least <= self.seconds:
            end = min(self.seconds, start + self.chance.uniform(least, most))
            yield start, end
            start = end + self.chance.choice(pauses)

    def _font(self, share_of_height: float) -> ImageFont.FreeTypeFont:
        folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
        file = folder / f"DejaVu{self.chance.choice(FONTS)}.ttf"
        return ImageFont.truetype(file, round(self.height * share_of_height))

    def _name(self) -> str:
        return "".join(self.chance.sample(SYLLABLES, self.chance.randint(2, 3))).title()

    def _phrase(self, font: ImageFont.FreeTypeFont, share_of_width: float) -> str:
        text = self.chance.choice(WORDS).title()
        while True:
            choices = [self.chance.choice(WORDS), self._name(), str(self.chance.randint(10, 2030))]
            longer = f"{text} {self.chance.choices(choices, [10, 1, 1])[0]}"
            if font.getlength(longer) > self.width * share_of_width:
                return text
            text = longer


VIDEOS: dict[str, tuple[Callable[[Designer], Iterator[Overlay]], Size, float]] = {
    "captions-360p": (Designer.captions, (640, 360), 50),
    "captions-720p": (Designer.captions, (1280, 720), 40),
    "lower-thirds-540p": (Designer.lower_thirds, (960, 540), 40),
    "slides-720p": (Designer.slides, (1280, 720), 50),
    "credits-480p": (Designer.credits, (854, 480), 20),
}


def generate(folder: Path, sources: Sequence[Path], seed: int) -> dict[Path, list[Segment]]:
    """Each video and the text that it shows. `sources` is footage with no text of its own."""
    truth = {}
    for name, (design, size, seconds) in VIDEOS.items():
        chance = random.Random(f"{seed} {name}")
        overlays = list(design(Designer(chance, size, seconds)))
        path = folder / f"{name}-seed-{seed}.mp4"
        if not path.exists():
            partial = path.with_suffix(".partial")
            _encode(partial, _backdrop(chance, sources, size), overlays, size, seconds)
            partial.rename(path)
        truth[path] = [overlay.shown for overlay in overlays if overlay.shown.text]
    return truth


def _draw(
    lines: list[str],
    font: ImageFont.FreeTypeFont,
    ink: Colour,
    ground: tuple[int, ...],
    outlined: bool = False,
) -> Image.Image:
    margin, pitch = round(font.size / 4), round(font.size * 1.25)
    width = round(max(map(font.getlength, lines))) + 2 * margin
    image = Image.new(
        "RGBA", (width, pitch * len(lines) + 2 * margin), ground if ground[3] else (*ink, 0)
    )
    stroke = max(1, round(font.size / 14)) if outlined else 0
    for n, line in enumerate(lines):
        place = width / 2, margin + n * pitch
        ImageDraw.Draw(image).text(
            place, line, ink, font, "ma", stroke_width=stroke, stroke_fill="black"
        )
    return image


def _backdrop(chance: random.Random, sources: Sequence[Path], size: Size) -> Iterator[np.ndarray]:
    """An endless run of excerpts, a few seconds each."""
    while True:
        with open_video(chance.choice(sources)) as video:
            length = chance.uniform(4, 10)
            start = chance.uniform(0, max(0, min(120, video.stated_duration or 0) - length))
            shown = 0
            for frame in video.frames():
                if frame.time > start + length:
                    break
                while start + shown / RATE <= frame.time:
                    shown += 1
                    yield frame.rgb(size)


def _encode(
    path: Path, backdrop: Iterator[np.ndarray], overlays: list[Overlay], size: Size, seconds: float
) -> None:
    with av.open(path, "w", format="mp4") as container:
        stream = container.add_stream("libx264", RATE, options={"preset": "veryfast", "crf": "25"})
        stream.width, stream.height = size
        for n in range(round(seconds * RATE)):
            image = Image.fromarray(next(backdrop))
            for overlay in overlays:
                overlay.paste(image, n / RATE)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.asarray(image), "rgb24")))
        container.mux(stream.encode())
