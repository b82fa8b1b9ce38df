"""The child process. It reads its task from a file, and reports in lines of JSON."""

import json
import pickle
import sys
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from vire.errors import VireError
from vire.processes import follow_parent, yield_to_users


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _inspect(files: Iterable[Path]) -> None:
    from vire.media.rendering.inspecting import contents_of

    for file in files:
        try:
            _say(contents=asdict(contents_of(file)))
        except VireError:
            _say(contents=None)


def main(action: str, task_file: str) -> None:
    # The parent wrote it a moment ago, in a folder that only its user can reach.
    task = pickle.loads(Path(task_file).read_bytes())
    if action == "inspect":
        return _inspect(task)
    from vire.media.rendering.encoding import carry_out

    yield_to_users()
    try:
        return carry_out(task, lambda share: _say(share=share))
    except (VireError, OSError) as error:
        return _say(error=str(error))


if __name__ == "__main__":
    follow_parent()
    main(*sys.argv[1:])
