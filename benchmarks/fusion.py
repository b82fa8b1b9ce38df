"""What each kind of evidence adds to a description: examples, words, later steps and feedback."""

import json
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.common import argument_parser, print_table
from benchmarks.contenders import Contenders
from benchmarks.scratch import Clip, Scratch, read_clips, scratch_library
from vire.analysis.transcript import Segment

CLIPS_PER_VIDEO = 10
MARKED = 10
LEAST_IMAGES = 5
_DEPTH = 100

Rows = list[list[object]]


@dataclass(frozen=True)
class Captioned:
    clip: Clip
    caption: str
    another: str
    """A different caption of the same clip."""


def captioned_clips(data: Path, chance: random.Random) -> list[Captioned]:
    clips = {clip.name: clip for clip in indexed_clips("msrvtt", data)}
    return [
        Captioned(
            clips[f"{query['video']}.mp4"],
            query["text"],
            chance.choice([other for other in query["others"] if other != query["text"]]),
        )
        for query in json.loads((data / "msrvtt" / "queries.json").read_bytes())
    ]


def indexed_clips(name: str, data: Path) -> list[Clip]:
    contenders = Contenders(name, data)
    contenders.run_vire()
    return read_clips(contenders.library)


def mean_reciprocal_rank(library: Scratch, searches: Iterable[tuple[dict, int]]) -> float:
    """Each search is a query, and the video that it should find."""
    found = []
    for query, video in searches:
        videos = [hit.video.id for hit in library.search(**query, group_by="video", limit=_DEPTH)]
        found.append(1 / (videos.index(video) + 1) if video in videos else 0)
    return float(np.mean(found))


def with_examples(
    library: Scratch, clips: Sequence[Captioned], added: Sequence[tuple], chance: random.Random
) -> Rows:
    every_shot = [shot for _, (shots,) in added for shot in shots]
    useless = [chance.choice(every_shot) for _ in clips]
    useful = {n: chance.choice(shots) for n, (_, (shots,)) in enumerate(added) if len(shots) > 1}

    def measure(
        examples: dict[int, int], features: list[str], left_out: bool, fusion: str
    ) -> float:
        def query(n: int, shot: int) -> dict:
            return {
                "text": clips[n].caption,
                "examples": [{"shot": shot, "features": features}] if features else [],
                "filters": {"seen": [shot] if left_out else []},
                "fusion": fusion,
            }

        searches = ((query(n, shot), added[n][0]) for n, shot in examples.items())
        return mean_reciprocal_rank(library, searches)

    rows: Rows = []
    for kind, examples in (("useless", dict(enumerate(useless))), ("useful", useful)):
        alone = measure(examples, [], kind == "useful", "weighted")
        for features in (["colour"], ["meaning", "colour", "edges"]):
            both = [measure(examples, features, kind == "useful", f) for f in ("weighted", "borda")]
            rows.append([f"A {kind} example: {', '.join(features)}", alone, *both])
    return rows


def with_subtitles(library: Scratch, clips: Sequence[Captioned], added: Sequence[tuple]) -> Rows:
    videos = [video for video, _ in added]

    def measure(field: str, fusion: str = "weighted") -> float:
        queries = ({field: each.caption, "fusion": fusion} for each in clips)
        return mean_reciprocal_rank(library, zip(queries, videos, strict=True))

    def subtitle(shift: int, longest: float) -> None:
        texts = [each.another for each in (*clips[shift:], *clips[:shift])]
        cues = (
            [Segment(0, min(c.clip.duration, longest), t)]
            for c, t in zip(clips, texts, strict=True)
        )
        library.subtitle(dict(zip(videos, cues, strict=True)))

    rows: Rows = []
    alone = measure("picture")
    for span, longest in (("throughout", np.inf), ("in the first 4 s", 4.0)):
        subtitle(len(clips) // 2, longest)
        label = f"Another clip's caption, spoken {span}"
        rows.append([label, alone, measure("text"), measure("text", "borda")])
        subtitle(0, longest)
        label = f"Another caption of its own, {span} (words alone: {measure('words'):.3f})"
        rows.append([label, alone, measure("text"), measure("text", "borda")])
    return rows


def sequences(clips: Sequence[Captioned]) -> Rows:
    """How often the first hit is not in the first step's clip."""
    errors: dict[bool, list[bool]] = {False: [], True: []}
    with scratch_library() as library:
        pairs: list[tuple[Captioned, Captioned, list[int]]] = []
        for first in range(0, len(clips), CLIPS_PER_VIDEO):
            own = clips[first : first + CLIPS_PER_VIDEO]
            _, shots = library.add([each.clip for each in own])
            pairs += zip(own, own[1:], shots, strict=False)
        for one, following, own_shots in pairs:
            for two_steps, wrong in errors.items():
                then = [{"text": following.caption}] if two_steps else []
                (hit,) = library.search(text=one.caption, then=then, limit=1)
                wrong.append(hit.shot not in own_shots)
    label = f"Errors at rank 1 of {len(pairs)} queries: one step, two steps"
    return [[label, *(float(np.mean(wrong)) for wrong in errors.values())]]


def feedback(data: Path) -> Rows:
    """The best hits for a class's name are marked as they truly are, and the rest are scored."""
    labels = json.loads((data / "coco" / "labels.json").read_bytes())
    precisions = []
    with scratch_library() as library:
        shown = {library.add([c])[1][0][0]: labels[c.name] for c in indexed_clips("coco", data)}
        for name in sorted({name for names in shown.values() for name in names}):
            true = {shot for shot, names in shown.items() if name in names}
            before = [hit.shot for hit in library.search(text=name, limit=len(shown))]
            marked = set(before[:MARKED])
            if len(true) >= LEAST_IMAGES and true - marked:
                marks = {"relevant": list(marked & true), "irrelevant": list(marked - true)}
                after = [
                    h.shot for h in library.search(text=name, feedback=marks, limit=len(shown))
                ]
                rests = ([s in true for s in own if s not in marked] for own in (before, after))
                precisions.append([average_precision_score(r, range(len(r), 0, -1)) for r in rests])
    label = f"MAP of the unmarked images, {len(precisions)} classes: without, with feedback"
    return [[label, *np.mean(precisions, axis=0).tolist()]]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--seed", type=int, default=0, help="for the choice of examples and captions"
    )
    arguments = parser.parse_args()
    chance = random.Random(arguments.seed)
    clips = captioned_clips(arguments.data, chance)
    with scratch_library() as library:
        added = [library.add([each.clip]) for each in clips]
        rows = with_examples(library, clips, added, chance) + with_subtitles(library, clips, added)
    columns = ["Beside the caption", "Caption alone", "Weighted", "Borda"]
    print_table("Mean reciprocal rank of the caption's clip", columns, rows)
    rows = sequences(clips) + feedback(arguments.data)
    print_table("Sequences and feedback", ["", "Before", "After"], rows)


if __name__ == "__main__":
    main()
