"""What the picture shows, by the cosine between embeddings."""

from collections.abc import Sequence

import numpy as np

from vire.analysis import meaning
from vire.analysis.distances import dot_products
from vire.analysis.words.syntax import parse
from vire.models.picture.encoders import embed_text
from vire.search.chunk import Chunk
from vire.search.experts.expert import Expert, Vote
from vire.search.features import MEANING
from vire.search.query import Fusion, Query
from vire.search.snapshot import Snapshot

_QUERY_LENGTH = 1 << 14
# Cosines are counted in these steps, finer than stored embeddings are exact.
_STEPS = 1 << 16
# People describe a stretch of footage, of which one keyframe shows only part.
_CONTEXT = 0.3


class Meaning(Expert):
    name = "meaning"
    level = "visual"

    def answer(self, snapshot: Snapshot, query: Query) -> list[Vote]:
        texts = list(filter(None, [parse(query.text or "").description, query.picture]))
        if not texts or not snapshot.has(MEANING):
            return []
        queries = meaning.rotate(np.stack([embed_text(text) for text in texts]))
        return [Vote("picture", scores, 1.0) for scores in _scores(snapshot, queries, _CONTEXT)]

    def for_browsing(self, fusion: Fusion) -> Expert | None:
        return None if fusion == "borda" else self

    def resemble(self, snapshot: Snapshot, rows: Sequence[int]) -> dict[int, Vote]:
        examples = snapshot.values(MEANING, rows)
        if not examples:
            return {}
        scores = _scores(snapshot, meaning.decode(np.stack(list(examples.values()))), context=0)
        return {row: Vote(self.name, scores[n], 1.0) for n, row in enumerate(examples)}


def _scores(snapshot: Snapshot, queries: np.ndarray, context: float) -> np.ndarray:
    """`context` is the share of a score that comes from the shots around."""
    whole = np.rint(queries * _QUERY_LENGTH).astype(np.int16)
    to_steps = np.float32(_STEPS / _QUERY_LENGTH / meaning.byte_scale(queries.shape[1]))

    def cosines(chunk: Chunk, stored: np.ndarray) -> np.ndarray:
        steps = dot_products(stored, whole).astype(np.float32) * to_steps
        if context:
            for own in steps:
                own += context * (chunk.neighbourhoods.means(own) - own)
        return steps + 2 * _STEPS

    return snapshot.scan(MEANING, len(queries), cosines)
