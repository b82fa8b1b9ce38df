"""The concepts stage: a confidence per shot and concept, from stored embeddings."""

import numpy as np
from sqlalchemy import Connection

from vire.analysis.confidence import to_bytes
from vire.concepts.paper import PAPER_CONCEPTS
from vire.concepts.prompts import prompts_digest
from vire.indexing.stages.stage import Outcome, Stage, Task
from vire.models.picture.text_cache import texts_digest
from vire.search.features import CONCEPTS, MEANING, STANDING, TIMELINE
from vire.search.standing import standings
from vire.search.typical_queries import TYPICAL_QUERIES, query_bank


def _run(task: Task) -> Outcome:
    from vire.concepts.zero_shot import confidences

    stored = task.load(MEANING, TIMELINE)
    if stored is None:
        return Outcome()
    rows = confidences(tuple(PAPER_CONCEPTS.values()), stored[0], task.report)
    rows = to_bytes(np.log(rows / (1 - rows + 1e-9)))
    standing = standings(stored[1].ravel(), stored[0], query_bank(task.report))

    def save(connection: Connection) -> None:
        task.store(connection, CONCEPTS, rows)
        task.store(connection, STANDING, standing)

    return Outcome(save)


_STAMP = f"{CONCEPTS.version} {prompts_digest(tuple(PAPER_CONCEPTS.values()))}"
_STAMP += f" {STANDING.revision} {texts_digest(TYPICAL_QUERIES)}"

STAGE = Stage("concepts", "picture", lambda _: _STAMP, _run, inputs=("picture",))
