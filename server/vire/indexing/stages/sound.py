"""The sound stage: features of every shot's sound."""

import numpy as np

from vire.indexing.stages.stage import Outcome, Stage, Task
from vire.search.features import SOUND, TIMELINE


def _run(task: Task) -> Outcome:
    from vire.indexing.listening import listen

    stored = task.load(TIMELINE) if task.facts.has_sound else None
    if stored is None:
        return Outcome()
    spans = stored[0].ravel()[["start", "end"]].tolist()
    shots = listen(task.around.file(), task.facts.origin, spans, task.report)
    rows = np.array([shot.row for shot in shots])
    return Outcome(lambda connection: task.store(connection, SOUND, rows))


STAGE = Stage("sound", "sound", lambda _: SOUND.version, _run, inputs=("picture",))
