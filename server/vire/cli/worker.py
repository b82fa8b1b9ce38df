"""`vire worker`: lend this machine to a library's indexing."""

import time
from contextlib import suppress

from vire.cli.library import opened_library
from vire.cli.options import LibraryOption
from vire.indexing.background import BackgroundIndexer
from vire.indexing.stages.stage import QUEUES


def worker(library: LibraryOption = None) -> None:
    """Take indexing jobs until Ctrl-C. VIRE_ROOTS says where this machine has the folders."""
    with opened_library() as (database, _), BackgroundIndexer(database, QUEUES).running():
        print("Taking indexing jobs  (Ctrl-C stops it)", flush=True)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)
