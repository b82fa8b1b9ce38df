"""The speech stage: transcribes what has no subtitles."""

from vire.analysis.words import block
from vire.indexing import transcribing
from vire.indexing.stages.stage import Outcome, Stage, Surroundings, Task
from vire.indexing.stages.words import stored_text, words_outcome


def _stamp(around: Surroundings) -> str:
    return f"{transcribing.version()}, {block.VERSION}, {around.language}"


def _run(task: Task) -> Outcome:
    segments = []
    if task.facts.has_sound and not _is_subtitled(task):
        file, language = task.around.file(), task.around.language
        segments = transcribing.transcribe(file, task.facts.origin, language, task.report)
    return words_outcome(task, "speech", segments)


def _is_subtitled(task: Task) -> bool:
    """Forced subtitles give only the few lines that are in a foreign language."""
    title = task.around.file().stem.lower()
    labels = {cue.track.lower().removeprefix(title) for cue in stored_text(task, "subtitles")}
    return any("forced" not in label for label in labels)


STAGE = Stage("speech", "sound", _stamp, _run, inputs=("subtitles",))
