"""How other commands find a library's running server. Importing this costs almost nothing."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import Timeout

from vire.settings import load_settings
from vire.store.embedded.folder import file_lock, is_held, run_folder


def _notice() -> Path:
    """One for each database: a library's folder may be used with several."""
    settings = load_settings()
    served = ascii(settings.database_url).encode()
    return run_folder(settings.library) / f"server-{hashlib.sha256(served).hexdigest()[:12]}"


@contextmanager
def announced(url: str) -> Iterator[None]:
    notice = _notice()
    with ExitStack() as stack:
        with suppress(Timeout):  # another server is announced, and will do as well
            stack.enter_context(file_lock(notice.with_suffix(".lock")).acquire(timeout=0.2))
            stack.callback(notice.unlink, missing_ok=True)
            notice.write_text(url)
        yield


def running_server() -> str | None:
    """Its address. The lock tells a live notice from one that a killed server left."""
    notice = _notice()
    with suppress(FileNotFoundError):
        if is_held(notice.with_suffix(".lock")):
            return notice.read_text() or None
    return None
