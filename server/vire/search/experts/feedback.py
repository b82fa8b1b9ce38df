"""More like these, and less like those."""

import numpy as np

from vire.analysis import meaning
from vire.search.cosines import cosine_scores
from vire.search.experts.expert import Expert, Vote
from vire.search.features import MEANING
from vire.search.query import Question
from vire.search.snapshot import Snapshot


class Feedback(Expert):
    name = "feedback"
    level = "visual"

    def answer(self, snapshot: Snapshot, question: Question) -> list[Vote]:
        rows = [snapshot.row_of(shot) for shot in question.feedback.relevant]
        stored = snapshot.values(MEANING, rows)
        if not stored:
            return []
        direction = meaning.unit(meaning.decode(np.stack(list(stored.values()))).mean(axis=0))
        return [Vote(self.name, cosine_scores(snapshot, direction[None])[0], 1.0, part="feedback")]
