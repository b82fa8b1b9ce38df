"""Fit the weights of the default method for taught concepts to MSR-VTT, and print them.

A task is a made-up library of some of its clips, with a concept to teach: clips whose captions
use a word, or the shots of one clip. It has no description, a fitting one, or a wrong one.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import argument_parser
from benchmarks.contenders import Contenders
from vire.analysis.teaching.discriminant import WEIGHTS, Lesson
from vire.concepts.descriptions import describe
from vire.concepts.taught.by_picture import pictures, typical_captions
from vire.concepts.vocabulary import Vocabulary
from vire.search.features import MEANING
from vire.search.live import LiveSnapshot
from vire.settings import Settings
from vire.store.database import open_database
from vire.store.videos import list_videos

WORDS = """car cartoon kitchen stage dog basketball baby minecraft horse news football wrestling
makeup guitar dancing beach computer food animal crowd water interview road soccer cat"""
TASKS = 900
LIBRARY_SIZES = (8, 30, 120, 500, 500)
EXAMPLE_COUNTS = (1, 1, 2, 3, 5, 5, 8, 15)
# A clip has the concept if so many of its 20 captions use the word, and lacks it if none does.
MENTIONS = 3


@dataclass(frozen=True)
class Topic:
    description: str
    having: np.ndarray
    lacking: np.ndarray


def load_clips(library: Path) -> dict[str, np.ndarray]:
    """Each clip's stored embeddings, by its name."""
    with (
        open_database(Settings(library=library, database_url=None)) as database,
        LiveSnapshot(database, Vocabulary).reading() as (snapshot, connection),
    ):
        return {
            video.locations[0].file.stem: snapshot.gather(MEANING, np.array(rows))[0]
            for video in list_videos(connection, None, 0)
            if (rows := snapshot.rows_of(video.id))
        }


def topics(clips: dict[str, np.ndarray], queries: list[dict]) -> Iterator[Topic]:
    shots = [clips[query["video"]] for query in queries]
    middles = np.stack([own[len(own) // 2] for own in shots])
    for word in WORDS.split():
        uses = np.array([len(re.findall(rf"\b{word}s?\b", " ".join(q["others"]))) for q in queries])
        if np.count_nonzero(having := uses >= MENTIONS) >= 6:
            yield from [Topic(word, middles[having], middles[uses == 0])] * 2
            # One of these clips alone, for which the word says too little.
            longest = max(np.flatnonzero(having), key=lambda n: min(len(shots[n]), 8))
            yield Topic(word, shots[longest], np.delete(middles, longest, axis=0))


def task(topic: Topic, description: str | None, random: np.random.Generator) -> np.ndarray:
    """A row per shot of its library: the products of terms and circumstances, then the truth."""
    having, size = random.permutation(topic.having), random.choice(LIBRARY_SIZES)
    count = min(random.choice(EXAMPLE_COUNTS), len(having) - 1)
    others = having[count:][: random.integers(size // 3 + 1) if size < 500 else size]
    library = np.vstack([others, random.permutation(topic.lacking)[: size - len(others)]])
    described = _described(description) if description else None
    shots = pictures(library, described)
    lesson = Lesson(pictures(having[:count], described), shots)
    terms, circumstances = lesson.terms(typical_captions())
    values = np.column_stack([term.log_odds(shots) for term in terms])
    return np.column_stack([np.kron(values, circumstances), np.arange(len(library)) < len(others)])


_described = cache(describe)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--library", type=Path, help="a library of the clips, to save indexing")
    arguments = parser.parse_args()
    contenders = Contenders("msrvtt", arguments.data)
    if not arguments.library:
        contenders.run_vire()
    queries = json.loads((arguments.data / "msrvtt" / "queries.json").read_bytes())
    known = list(topics(load_clips(arguments.library or contenders.library), queries))
    random, tasks = np.random.default_rng(0), []
    for _ in range(TASKS):
        own, other = (known[n] for n in random.integers(len(known), size=2))
        descriptions = (None, None, own.description, own.description, other.description)
        tasks.append(task(own, descriptions[random.integers(len(descriptions))], random))
    rows = np.vstack(tasks)
    # Small libraries count for more than their few shots.
    weights = np.concatenate([np.full(len(each), len(each) ** -0.5) for each in tasks])
    model = LogisticRegression(C=3, fit_intercept=False, solver="newton-cholesky")
    model.fit(rows[:, :-1], rows[:, -1], weights)
    print("WEIGHTS =", model.coef_.reshape(-1, WEIGHTS.shape[1]).round(2).tolist())


if __name__ == "__main__":
    main()
