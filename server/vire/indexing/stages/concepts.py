"""The concepts stage: a confidence per shot and concept, from stored embeddings."""

import numpy as np

from vire.analysis.confidence import to_bytes
from vire.concepts.paper import PAPER_CONCEPTS
from vire.concepts.prompts import prompts_digest
from vire.indexing.stages.stage import Outcome, Stage, Task
from vire.search.features import CONCEPTS, MEANING


def _run(task: Task) -> Outcome:
    from vire.concepts.zero_shot import confidences

    stored = task.load(MEANING)
    if stored is None:
        return Outcome()
    rows = confidences(tuple(PAPER_CONCEPTS.values()), stored[0], task.report)
    rows = to_bytes(np.log(rows / (1 - rows + 1e-9)))
    return Outcome(lambda connection: task.store(connection, CONCEPTS, rows))


_STAMP = f"{CONCEPTS.version} {prompts_digest(tuple(PAPER_CONCEPTS.values()))}"

STAGE = Stage("concepts", "picture", lambda _: _STAMP, _run, inputs=("picture",))
