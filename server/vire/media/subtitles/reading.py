"""All the subtitles of one video."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vire.analysis.transcript import Segment


@dataclass(frozen=True, slots=True)
class Subtitles:
    segments: list[Segment]
    problems: list[str]


def read_subtitles(video: Path, sidecars: Sequence[Path], origin: float) -> Subtitles:
    subtitles = Subtitles([], [])
    for path in sidecars:
        try:
            subtitles.segments.extend(read_subtitle_file(path))
        except Exception as error:
            subtitles.problems.append(f"{path.name}: {error}")
    return subtitles


def read_subtitle_file(path: Path) -> list[Segment]:
    import charset_normalizer
    import pysubs2

    events = pysubs2.SSAFile.from_string(str(charset_normalizer.from_path(path).best()))
    return [Segment(e.start / 1000, e.end / 1000, e.plaintext, track=path.name) for e in events]
