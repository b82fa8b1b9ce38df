"""The server's memory per shot, and loading the snapshot against a raw COPY of the same blocks."""

import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.common import argument_parser, median_seconds, print_table
from benchmarks.scale.queries import QUERIES
from benchmarks.serving import served
from benchmarks.synthetic.kept import Draws, synthetic_library
from vire.analysis.transcript import SOURCES
from vire.concepts.vocabulary import Vocabulary
from vire.search.features import FEATURES
from vire.search.live import LiveSnapshot
from vire.settings import Settings
from vire.store.database import Database, open_database

_FEW = 1000
_ROUNDS = 5
_REST = 2
_COPY = "COPY (SELECT * FROM features WHERE name = ANY(%s)) TO STDOUT (FORMAT BINARY)"


def resident_bytes(library: Path, data: Path) -> Iterator[int]:
    """Once it is ready; the most after any of many queries and views of every kind; and later."""
    with served(library) as server:
        draws, process = Draws(server, data), psutil.Process(server.process.pid)
        server.warm_up()
        yield (most := process.memory_info().rss)
        for make in [*QUERIES.values()] * _ROUNDS:
            server.search(make(draws))
            server.get("/browse", shot=draws.shot())
            most = max(most, process.memory_info().rss)
        yield most
        time.sleep(_REST)
        yield process.memory_info().rss


def raw_copy(database: Database) -> None:
    names = [*(feature.name for feature in FEATURES if feature.searched), *SOURCES]
    with database.session() as session, session.cursor().copy(_COPY, [names]) as copy:
        for _ in copy:
            pass


def load(database: Database, prepare: bool = True) -> None:
    """A server prepares it too, though queries need not wait for that."""
    with LiveSnapshot(database, Vocabulary).reading() as (snapshot, _):
        if prepare:
            snapshot.prepare()


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--shots", type=int, default=1_000_000)
    given = parser.parse_args()
    small, large = (synthetic_library(shots, given.data) for shots in (_FEW, given.shots))
    with open_database(Settings(library=large, database_url=None)) as database:
        load(database)
        contenders = {
            "A raw COPY": lambda: raw_copy(database),
            "The snapshot": lambda: load(database, prepare=False),
            "The snapshot, prepared": lambda: load(database),
        }
        seconds = median_seconds(contenders, 3)
    times = [[name, own, own / seconds["A raw COPY"]] for name, own in seconds.items()]
    print_table("Loading", ["", "Seconds", "Times as long"], times)
    sizes = zip(*(list(resident_bytes(own, given.data)) for own in (small, large)), strict=True)
    rows = [
        [name, few >> 20, many >> 20, (many - few) // (given.shots - _FEW)]
        for name, (few, many) in zip(("Ready", "Most in use", "After use"), sizes, strict=True)
    ]
    columns = ["", f"MiB, {_FEW:,} shots", f"MiB, {given.shots:,}", "Bytes per further shot"]
    print_table("The server's resident memory", columns, rows)


if __name__ == "__main__":
    main()
