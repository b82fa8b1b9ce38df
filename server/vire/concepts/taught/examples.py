"""Examples, between how they are stored and their place in one snapshot."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from vire.analysis.sound.features.rows import is_silent
from vire.errors import NotFound
from vire.search.features import COLOUR, EDGES, MEANING, MOTION, SOUND, Feature
from vire.search.samples import Sample
from vire.search.snapshot import Snapshot
from vire.store.concepts import Example, Packed

LEARNED_FROM = {feature.name: feature for feature in (MEANING, COLOUR, EDGES, MOTION, SOUND)}


@dataclass(frozen=True, eq=False)
class Labelled:
    present: bool
    values: Mapping[Feature, np.ndarray]
    rows: range = range(0)
    """The library's shots that it covers. There are several only if its video was cut anew."""


def packed(version: str, data: bytes) -> Packed:
    return {"version": version, "data": base64.b64encode(data).decode()}


def pack(values: Mapping[Feature, np.ndarray], model: str) -> dict[str, Packed]:
    wanted = (feature for feature in LEARNED_FROM.values() if feature in values)
    return {f.name: packed(f.version_under(model), f.pack(values[f])) for f in wanted}


def width(snapshot: Snapshot, feature: Feature) -> int | None:
    columns = (part.chunk.columns.get(feature) for part in snapshot.parts)
    return next((column.rows.shape[1] for column in columns if column), None)


def place(snapshot: Snapshot, example: Example, videos: Mapping[bytes, int]) -> Labelled:
    """Its video's present features come first, which is how it follows a change of model."""
    values = _unpack(snapshot, example.features)
    rows = range(0)
    if example.digest and example.digest in videos:
        with suppress(NotFound):
            rows = _covered(snapshot, videos[example.digest], example.start, example.end)
    if rows:
        values |= Sample.at(snapshot, rows[len(rows) // 2]).values
    if SOUND in values and is_silent(values[SOUND]):
        del values[SOUND]
    return Labelled(example.present, values, rows)


def _unpack(snapshot: Snapshot, features: Mapping[str, Packed]) -> dict[Feature, np.ndarray]:
    values = {}
    for name, feature in LEARNED_FROM.items():
        if name in features and features[name]["version"] == feature.version_under(snapshot.model):
            row = np.frombuffer(base64.b64decode(features[name]["data"]), feature.dtype)
            if width(snapshot, feature) in (None, len(row)):
                values[feature] = row
    return values


def _covered(snapshot: Snapshot, video: int, start: float, end: float) -> range:
    """The shots whose middles lie in the range, or else the one that holds its middle."""
    rows = snapshot.rows_of(video)
    starts, ends = snapshot.times_of(rows)
    middles = (starts + ends) / 2
    if within := rows[np.searchsorted(middles, start) : np.searchsorted(middles, end, "right")]:
        return within
    holding = max(int(np.searchsorted(starts, (start + end) / 2, "right")) - 1, 0)
    return rows[holding : holding + 1]
