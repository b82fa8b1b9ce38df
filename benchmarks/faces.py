"""Counting faces on model-labelled keyframes, and what the paper's skin filter would do."""

import csv
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from benchmarks.common import argument_parser, print_table
from benchmarks.skin import has_skin
from vire.analysis import meaning
from vire.analysis.confidence import PRESENT, from_bytes
from vire.concepts.faces.counting import CLEAR_SUPPORT, SEVERAL, count_faces, faces_in
from vire.indexing.extraction.picture.describer import thumbnail
from vire.media.video import open_video
from vire.models.picture.encoders import image_encoder
from vire.progress import unreported
from vire.settings import DEFAULT_MODEL

_LABELS = Path(__file__).parent / "labels" / "faces.csv"


@dataclass(frozen=True)
class Keyframe:
    jpeg: bytes
    embedding: np.ndarray
    faces: int


def keyframes(data: Path, part: str) -> list[Keyframe]:
    """The parts, "fit" and "score", share no file."""
    with _LABELS.open(encoding="utf-8", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if row["part"] == part]
    return [keyframe(data / row["file"], float(row["time"]), int(row["faces"])) for row in rows]


def keyframe(file: Path, seconds: float, faces: int) -> Keyframe:
    encoder = image_encoder(unreported, DEFAULT_MODEL)
    with open_video(file) as video:
        frame = next(f for f in video.frames() if f.time > seconds - 0.002)
        embedding = encoder.submit(frame.rgb((encoder.side, encoder.side))).result()
        return Keyframe(thumbnail(frame), meaning.encode(embedding), faces)


def report_counts(frames: Sequence[Keyframe]) -> None:
    jpegs, stored = [f.jpeg for f in frames], np.array([f.embedding for f in frames])
    count_faces(jpegs, stored, unreported, DEFAULT_MODEL)
    began = time.process_time()
    rows = count_faces(jpegs, stored, unreported, DEFAULT_MODEL)
    cost = 1000 * (time.process_time() - began) / len(frames)
    truth, said = np.array([f.faces for f in frames]), rows[:, 0]
    alone = np.array([(faces_in(jpeg)[:, 3] >= CLEAR_SUPPORT).sum() for jpeg in jpegs])
    questions = {
        "no face": (truth == 0, said == 0),
        "any face": (truth > 0, said > 0),
        "any face, by the cascade alone": (truth > 0, alone > 0),
        "one": (truth == 1, said == 1),
        "two": (truth == 2, said == 2),
        "three or more": (truth >= SEVERAL, said >= SEVERAL),
        "news-subject-face": (np.isin(truth, (1, 2)), from_bytes(rows[:, 1]) >= PRESENT),
    }
    table = [
        (name, true.sum(), (true & found).sum() / max(found.sum(), 1), found[true].mean())
        for name, (true, found) in questions.items()
    ]
    title = f"{np.mean(truth == said):.1%} of counts exact; {cost:.2f} CPU ms a keyframe"
    print_table(title, ["", "keyframes", "precision", "recall"], table)


def report_skin(frames: Sequence[Keyframe]) -> None:
    pictures = [cv2.imdecode(np.frombuffer(f.jpeg, np.uint8), cv2.IMREAD_COLOR_RGB) for f in frames]
    shows_face, table = np.array([f.faces > 0 for f in frames]), []
    lights = {
        "as shot": np.eye(3),
        "black and white": np.tile([0.299, 0.587, 0.114], (3, 1)),
        "blue light": np.diag([0.7, 0.85, 1]),
    }
    for name, light in lights.items():
        dropped = ~np.array([has_skin(cv2.transform(np.asarray(p), light)) for p in pictures])
        table.append((name, dropped[~shows_face].mean(), dropped[shows_face].mean()))
    print_table("Keyframes that the skin filter drops", ["", "without a face", "with one"], table)


def main() -> None:
    frames = keyframes(argument_parser(__doc__).parse_args().data, "score")
    report_counts(frames)
    report_skin(frames)


if __name__ == "__main__":
    main()
