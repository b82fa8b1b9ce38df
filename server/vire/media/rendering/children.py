"""The parent's side: starting the child process, and listening to it."""

import json
import pickle
import subprocess
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, cast

from vire.errors import VireError
from vire.media.rendering.plan import Contents, Job
from vire.processes import start_child, stop_child

_LONGEST_INSPECTION = 30.0
_MOST_STOPS = 3


@contextmanager
def _child(action: str, task: object, folder: Path) -> Iterator[subprocess.Popen[bytes]]:
    file = folder / "task"
    file.write_bytes(pickle.dumps(task))
    child = start_child("vire.media.rendering", action, file, stdout=subprocess.PIPE)
    try:
        yield child
    finally:
        stop_child(child)


def _heard(child: subprocess.Popen[bytes]) -> dict[str, Any] | None:
    line = cast(IO[bytes], child.stdout).readline()
    return json.loads(line) if line.endswith(b"\n") else None


def inspect(files: Sequence[Path]) -> dict[Path, Contents]:
    """For those that can be read. One that stops the decoder is passed over."""
    found, waiting = {}, deque(files)
    for _ in range(_MOST_STOPS):
        if not waiting:
            break
        with TemporaryDirectory() as folder, _child("inspect", waiting, Path(folder)) as child:
            while waiting:
                file, answer = waiting.popleft(), _heard_in_time(child)
                if answer is None:
                    break
                if answer["contents"]:
                    found[file] = Contents(**answer["contents"])
    return found


def _heard_in_time(child: subprocess.Popen[bytes]) -> dict[str, Any] | None:
    deadline = threading.Timer(_LONGEST_INSPECTION, child.kill)
    deadline.start()
    try:
        return _heard(child)
    finally:
        deadline.cancel()


@contextmanager
def rendering(job: Job) -> Iterator[tuple[Iterator[float], Callable[[], None]]]:
    """Gives the shares done as they come, and a way for another thread to stop the work."""

    def shares(child: subprocess.Popen[bytes]) -> Iterator[float]:
        while message := _heard(child):
            if "error" in message:
                raise VireError(message["error"])
            yield message["share"]
        if child.wait():
            raise VireError("The encoder stopped unexpectedly.")

    with _child("render", job, job.folder) as child:
        yield shares(child), child.kill
