"""The child process that opens files for the server.

It writes one line of JSON, `{"type": ...}` or `{"error": ...}`, and then the converted bytes.
"""

import json
import sys
from pathlib import Path

from vire.errors import VireError
from vire.media.streaming.request import Request
from vire.processes import follow_parent


class _Header:
    """Written once: after it, only an early end can tell of a failure."""

    written = False

    def __call__(self, **header: str | None) -> None:
        if not self.written:
            print(json.dumps(header), flush=True)
        self.written = True


def main(action: str, file: str, request: str = "") -> None:
    announce = _Header()
    try:
        if action == "probe":
            from vire.media.streaming.probing import browser_type

            announce(type=browser_type(Path(file)))
        else:
            from vire.media.streaming.converting import convert

            # Unbuffered, so that each fragment leaves as soon as it is made.
            output = open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
            asked = Request(**json.loads(request))
            convert(Path(file), asked, output, lambda media_type: announce(type=media_type))
    except VireError as error:
        announce(error=str(error))


if __name__ == "__main__":
    follow_parent()
    main(*sys.argv[1:])
