"""`vire serve`: the page and the REST API, with indexing in the background."""

import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from vire.cli.bars import Bars
from vire.cli.indexing_bars import IndexingBars
from vire.cli.indexing_options import (
    ALL_STAGES,
    ExcludeOption,
    LanguageOption,
    chosen_queues,
    remember_language,
    remember_patterns,
)
from vire.cli.library import describe_problems, opened_library
from vire.cli.options import LibraryOption
from vire.cli.status import summary
from vire.cli.terminal import warn
from vire.cli.welcome import welcome
from vire.indexing.folders.adding import add_folders, existing_paths
from vire.indexing.pacing import Pace
from vire.indexing.status import library_status
from vire.names import a_few
from vire.store.database import DISCONNECTED, Database
from vire.store.files.folders import added_folders
from vire.web import serving
from vire.web.access.exposure import Exposure, checked_exposure
from vire.web.tuning import tune_for_queries


def _pem(help: str) -> Any:
    return typer.Option(help=help, exists=True, dir_okay=False)


def serve(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Folders to add to those that are watched.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="With 0.0.0.0 other machines can reach it, and everybody logs in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, show_default=f"{serving.DEFAULT_PORT}, or the next free"),
    ] = None,
    login: Annotated[bool, typer.Option("--login", help="Log in on this machine too.")] = False,
    public_url: Annotated[
        str | None, typer.Option(help="Its address for others, as behind a proxy. Implies --login.")
    ] = None,
    certificate: Annotated[Path | None, _pem("A PEM file, to serve HTTPS.")] = None,
    key: Annotated[Path | None, _pem("The certificate's key, if it is in another file.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    worker: Annotated[
        bool, typer.Option(help="Index here too, and not only where `vire worker` runs.")
    ] = True,
    stages: Annotated[
        str | None,
        typer.Option(help=f"Any of {ALL_STAGES}. By default a folder keeps its own, or gets all."),
    ] = None,
    language: LanguageOption = None,
    exclude: ExcludeOption = None,
    library: LibraryOption = None,
) -> None:
    """Serve the page and the REST API until Ctrl-C."""
    tune_for_queries()
    paths, queues = existing_paths(paths or []), chosen_queues(stages or ALL_STAGES)
    asked = checked_exposure(host, login, public_url, certificate, key)
    stopping = threading.Event()

    def on_ready(exposure: Exposure) -> None:
        # Before the address is told: from then on, the server outlives a restart of the database.
        _name_other_folders(database, paths)
        welcome(database, exposure)
        showing.start()
        if browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[exposure.url], daemon=True).start()

    with (
        serving.listen(asked.host, port) as listener,
        opened_library(indexing=True) as (database, bars),
    ):
        remember_language(database, paths, language)
        remember_patterns(database, paths, exclude)
        add_folders(database, paths, queues, keep_queues=not stages)
        showing = threading.Thread(target=_show_progress, args=[database, bars, stopping])
        try:
            with suppress(KeyboardInterrupt):
                serving.serve(listener, asked, database, paths, queues, worker, on_ready)
        finally:
            stopping.set()
            if showing.is_alive():
                showing.join()


def _name_other_folders(database: Database, named: list[Path]) -> None:
    """One that was added long ago may otherwise start hours of work unannounced."""
    with database.read() as connection:
        others = sorted({folder.path for folder in added_folders(connection)}.difference(named))
    if others:
        warn(f"Watching what was added earlier: {a_few(others)}")


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    names = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(os.environ.get(name) for name in names)


def _show_progress(database: Database, bars: Bars, stopping: threading.Event) -> None:
    describe, told, was_busy = IndexingBars(), set[str](), False
    updates = Pace(1.0)
    while not stopping.wait(0.25):
        if database.superseded:
            return signal.raise_signal(signal.SIGTERM)
        if not updates.is_due:
            continue
        with suppress(*DISCONNECTED), updates.doing():
            status = library_status(database, most_problems=1000)
            busy = bool(status.backlog)
            bars.show(describe(status))
            lines = set(describe_problems(status.problems))
            for line in sorted(lines - told):
                warn(line)
            if was_busy and not busy:
                warn(summary(status))
            told, was_busy = lines, busy
    return None
