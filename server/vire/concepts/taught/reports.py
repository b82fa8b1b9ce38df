"""What readers are told about concepts."""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import quote

import numpy as np
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from vire.analysis.confidence import PRESENT
from vire.concepts.built_in import BUILT_IN, Group
from vire.concepts.taught.detectors import CannotDetect, detector_of, is_usable
from vire.concepts.taught.examples import Labelled
from vire.concepts.taught.methods import METHODS
from vire.concepts.taught.review import to_review
from vire.concepts.taught.teaching import find_concept
from vire.search.hits import shape_shots
from vire.search.live import LiveSnapshot
from vire.search.results import PlacedShot
from vire.search.scope import Scope
from vire.search.snapshot import Snapshot
from vire.store import concepts as store
from vire.store.concepts import Concept, Sense, StoredConcept
from vire.store.database import Database


class BuiltInConcept(BaseModel):
    name: str
    group: Group


class Taught(BaseModel):
    name: str = Field(description="As queries use it.")
    group: Literal["taught"]
    title: str = Field(description="As it was typed.")
    description: str
    sense: Sense = Field(description="Whether it is seen or heard.")
    reason: str | None = Field(description="Why that sense was chosen, unless the user chose it.")
    method: str
    features: list[str]
    example_count: int
    counter_example_count: int
    thumbnail: str | None = Field(description="Of its first example.")


class MethodOffered(BaseModel):
    name: str
    sense: Sense
    features: list[str] = Field(description="Any of them may be chosen.")


class Concepts(BaseModel):
    concepts: list[Taught | BuiltInConcept]
    methods: list[MethodOffered] = Field(description="The first for each sense is its default.")


class TaughtExample(BaseModel):
    id: int
    present: bool = Field(description="False for a counter-example.")
    source: str = Field(description="Its file's name when it was given.")
    start: float
    end: float
    shot: int | None = Field(description="Null for an upload, or if its video is not here.")
    thumbnail: str | None
    usable: bool = Field(description="It has the features that the method needs.")


class Candidate(PlacedShot):
    confidence: float


class TaughtInFull(Taught):
    examples: list[TaughtExample] = Field(description="Of both kinds, oldest first.")
    problem: str | None = Field(description="Why it cannot be used at the moment.")
    found: int = Field(description="The shots with a confidence of 0.5 or more.")
    best: list[Candidate] = Field(description="The likeliest that have no verdict yet; varied.")
    doubtful: list[Candidate] = Field(description="Those nearest to 0.5, which teach it most.")


def all_concepts(database: Database) -> Concepts:
    with database.read() as connection:
        taught = [_summary(*row) for row in store.list_concepts(connection)]
    built_in = [BuiltInConcept(name=name, group=own.group) for name, own in BUILT_IN.items()]
    methods = [
        MethodOffered(name=name, sense=method.sense, features=list(method.features))
        for name, method in METHODS.items()
    ]
    return Concepts(concepts=[*built_in, *taught], methods=methods)


def in_full(live: LiveSnapshot, name: str, limit: int, scope: Scope) -> TaughtInFull:
    """`limit` is for each of the best and the doubtful."""
    with live.reading() as (snapshot, connection):
        stored = find_concept(connection, name)
        concept, placed = stored.concept, detector_of(connection, stored).placed(snapshot)
        confidences, problem = _confidences(snapshot, concept.name)
        judged = (row for each in placed.values() for row in each.rows)
        lists = to_review(snapshot, confidences, judged, limit, concept.sense == "picture")
        best, doubtful = (_candidates(connection, snapshot, r, confidences, scope) for r in lists)
        examples = _examples(connection, snapshot, stored, placed)
        positives = [each for each in examples if each.present]
        cover = next((each.id for each in positives if each.thumbnail), None)
        return TaughtInFull(
            **vars(_summary(concept, len(positives), len(examples) - len(positives), cover)),
            examples=examples,
            problem=problem,
            found=int(np.count_nonzero(snapshot.alive & (confidences >= PRESENT))),
            best=best,
            doubtful=doubtful,
        )


def _confidences(snapshot: Snapshot, name: str) -> tuple[np.ndarray, str | None]:
    if name in BUILT_IN:
        problem = f"A built-in concept is now called {name!r}; rename this one to use it."
    else:
        try:
            return snapshot.concepts.confidences(name), None
        except CannotDetect as error:
            problem = str(error)
    return np.full(snapshot.size, np.nan, np.float32), problem


def _summary(concept: Concept, examples: int, counter_examples: int, cover: int | None) -> Taught:
    counts = {"example_count": examples, "counter_example_count": counter_examples}
    thumbnail = _thumbnail(concept, cover) if cover else None
    return Taught.model_validate(
        vars(concept) | counts | {"group": "taught", "thumbnail": thumbnail}
    )


def _thumbnail(concept: Concept, example_id: int) -> str:
    return f"/api/v1/concepts/{quote(concept.name)}/examples/{example_id}/thumbnail"


def _examples(
    connection: Connection, snapshot: Snapshot, stored: StoredConcept, placed: dict[int, Labelled]
) -> list[TaughtExample]:
    pictured = store.pictured_examples(connection, stored.id)
    return [
        TaughtExample(
            id=n,
            present=example.present,
            source=example.source,
            start=example.start,
            end=example.end,
            shot=int(snapshot.shot_ids[placed[n].rows[0]]) if placed[n].rows else None,
            thumbnail=_thumbnail(stored.concept, n) if n in pictured else None,
            usable=is_usable(stored.concept, placed[n]),
        )
        for n, example in stored.examples.items()
    ]


def _candidates(
    connection: Connection,
    snapshot: Snapshot,
    rows: Sequence[int],
    confidences: np.ndarray,
    scope: Scope,
) -> list[Candidate]:
    shots = zip(shape_shots(connection, snapshot, rows, scope), rows, strict=True)
    return [Candidate(**vars(shot), confidence=float(confidences[row])) for shot, row in shots]
