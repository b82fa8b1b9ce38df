"""The concepts stage: a confidence per shot and concept, from stored embeddings."""

import numpy as np

from vire.concepts.paper import PAPER_CONCEPTS
from vire.concepts.prompts import prompts_digest
from vire.indexing.stages.stage import Outcome, Stage, Task
from vire.search.features import CONCEPTS, MEANING


def _run(task: Task) -> Outcome:
    from vire.concepts.zero_shot import confidences

    stored = task.load(MEANING)
    if stored is None:
        return Outcome()
    rows = np.rint(255 * confidences(PAPER_CONCEPTS, stored[0], task.report))
    return Outcome(lambda connection: task.store(connection, CONCEPTS, rows))


_STAMP = f"{CONCEPTS.version} {prompts_digest(PAPER_CONCEPTS)}"

STAGE = Stage("concepts", "picture", lambda _: _STAMP, _run, inputs=("picture",))
