"""How well the picture fits a description."""

from functools import partial

import numpy as np

from vire.analysis import meaning
from vire.analysis.words.syntax import parse
from vire.models.picture.encoders import embed_text
from vire.search.cosines import cosine_scores
from vire.search.experts.expert import Expert, Part, Vote
from vire.search.features import MEANING
from vire.search.query import Question
from vire.search.snapshot import Snapshot
from vire.search.standing import fits, usual_standing
from vire.search.typical_queries import query_bank_if_ready


class Picture(Expert):
    name = "picture"
    level = "visual"

    def answer(self, snapshot: Snapshot, question: Question) -> list[Vote]:
        given: dict[Part, str | None] = {
            "text": parse(question.text or "").description,
            "picture": question.picture,
        }
        texts = {part: text for part, text in given.items() if text}
        if not texts or not snapshot.has(MEANING):
            return []
        directions = meaning.rotate(np.stack([embed_text(text) for text in texts.values()]))
        if bank := query_bank_if_ready():
            directions = bank.directions(directions)
        scores = cosine_scores(snapshot, directions, partial(fits, usual=usual_standing(snapshot)))
        return [Vote(self.name, scores[n], 1.0, part=part) for n, part in enumerate(texts)]
