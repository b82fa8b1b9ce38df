"""Films that are being encoded or wait to be fetched. They last no longer than the server."""

import shutil
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from vire.errors import NotFound, VireError
from vire.media.rendering.children import rendering
from vire.media.rendering.plan import Film, Job
from vire.store.embedded.folder import file_lock, is_held

MOST_AT_ONCE = 2
MOST_HELD = 10
KEPT_SECONDS = 24 * 3600

State = Literal["waiting", "running", "done", "failed"]


@dataclass(eq=False)
class Render:
    id: str
    name: str
    job: Job
    notices: list[str]
    maker: str | None
    """The name of the token that asked for it."""
    state: State = "waiting"
    share: float = 0.0
    error: str | None = None
    began: float = 0.0
    """On the monotonic clock."""
    stop: Callable[[], None] | None = None
    busy: threading.Lock = field(default_factory=threading.Lock)
    """Held while a child process may write to its folder."""
    expiry: threading.Timer | None = None

    @property
    def file(self) -> Path:
        return self.job.folder / self.name


class Renders:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held: dict[str, Render] = {}
        self._changing = threading.RLock()
        self._encoders = ThreadPoolExecutor(MOST_AT_ONCE, "render")

    def start(
        self, films: list[Film], archive: str | None, notices: list[str], maker: str | None
    ) -> Render:
        """The oldest that has ended makes way, if need be."""
        name = uuid.uuid4().hex
        job = Job(films, self._folder / name, archive)
        render = Render(name, archive or films[0].name, job, notices, maker)
        with self._changing:
            if len(self._held) >= MOST_HELD:
                ended = [each for each in self.all() if each.state in ("done", "failed")]
                if not ended:
                    raise VireError(f"{MOST_HELD} exports are under way; wait, or cancel one.")
                self.discard(ended[0])
            self._held[name] = render
        self._encoders.submit(self._run, render)
        return render

    def all(self) -> list[Render]:
        return list(self._held.values())

    def get(self, name: str) -> Render:
        if render := self._held.get(name):
            return render
        raise NotFound("There is no such export. It may have been cancelled, or have expired.")

    def discard(self, render: Render) -> None:
        with self._changing:
            self._held.pop(render.id, None)
            if render.stop:
                render.stop()
        with render.busy:
            if render.expiry:
                render.expiry.cancel()
            shutil.rmtree(render.job.folder, ignore_errors=True)

    def close(self) -> None:
        for render in reversed(self.all()):
            self.discard(render)
        self._encoders.shutdown()

    def _run(self, render: Render) -> None:
        with render.busy:
            if render.id not in self._held:
                return
            try:
                self._encode(render)
                render.share, render.state = 1.0, "done"
            except (VireError, OSError) as error:
                shutil.rmtree(render.job.folder, ignore_errors=True)
                # Without the file's path, which a viewer may not see.
                render.error = getattr(error, "strerror", None) or str(error)
                render.state = "failed"
            render.expiry = threading.Timer(KEPT_SECONDS, self.discard, [render])
            render.expiry.daemon = True
            render.expiry.start()

    def _encode(self, render: Render) -> None:
        render.job.folder.mkdir(parents=True)
        with rendering(render.job) as (shares, stop):
            with self._changing:
                if render.id not in self._held:
                    return
                render.stop, render.began, render.state = stop, time.monotonic(), "running"
            for share in shares:
                render.share = share


@contextmanager
def open_renders(parent: Path) -> Iterator[Renders]:
    """In a folder of this server's own. Those that killed servers left are cleared away."""
    for left in parent.glob("renders-*.lock"):
        if not is_held(left):
            _clear(left)
    lock = parent / f"renders-{uuid.uuid4().hex}.lock"
    renders = Renders(lock.with_suffix(""))
    try:
        with file_lock(lock):
            yield renders
    finally:
        renders.close()
        _clear(lock)


def _clear(lock: Path) -> None:
    shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
    with suppress(OSError):
        lock.unlink()
