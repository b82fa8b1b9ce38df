"""Loading ahead of time what the first query would otherwise wait for."""

import gc
import threading
from contextlib import suppress
from typing import get_args

from vire.analysis.words.languages import DEFAULT, stem
from vire.errors import VireError
from vire.models.picture.encoders import embed_text, prepare_for_cpu
from vire.models.picture.precision import choose_precision
from vire.search.browsing import Browser, Likeness
from vire.search.experts.expert import Level
from vire.search.features import MEANING
from vire.search.live import LiveSnapshot
from vire.search.pictures.typical_queries import query_bank
from vire.search.query import Query
from vire.search.scope import OWNER
from vire.search.searching import search
from vire.store.blocks import has_any_block
from vire.store.database import DISCONNECTED
from vire.store.remembered import next_model, picture_model

_LOOK_EVERY = 10.0


class _Stopped(VireError):
    """The server is shutting down."""


def warm_up(live: LiveSnapshot, stopping: threading.Event) -> None:
    """Wait for the first indexed picture, then load the network and the kernels."""
    tried: set[str] = set()
    # Whatever goes wrong here will be told to the first user who meets it.
    with suppress(VireError, *DISCONNECTED):
        while not _has_pictures(live):
            if stopping.wait(0.5):
                return
        # Meanwhile another thread loads the snapshot.
        _load_models(live, stopping, tried)
        stem("stemmers", DEFAULT)
        _use_kernels(live)
        # What has been loaded stays, and each collection would stop all queries to look at it.
        gc.freeze()
    while not stopping.is_set():
        with suppress(VireError, *DISCONNECTED):
            _load_models(live, stopping, tried)
        stopping.wait(_LOOK_EVERY)


def _load_models(live: LiveSnapshot, stopping: threading.Event, tried: set[str]) -> None:
    """The one in use, and any that the library is changing to."""

    def report(activity: str, share: float | None) -> None:
        if stopping.is_set():
            raise _Stopped

    with live.database.read() as connection:
        models = picture_model(connection), next_model(connection)
    for model in filter(None, models):
        # Workers choose the precision and make the bank too, but may all be on other machines.
        if model not in tried:
            choose_precision(prepare_for_cpu(model, report), report)
            tried.add(model)
        query_bank(report, model)
        embed_text("warming up", model)


def _use_kernels(live: LiveSnapshot) -> None:
    query = Query(text="warming up", concepts={"outdoors": 1}, group_by="video", fold=True)
    for hit in search(live, query, OWNER).hits[:1]:
        Browser(live).view(hit.shot, 1, Likeness(frozenset(get_args(Level)), 1, "weighted", OWNER))


def _has_pictures(live: LiveSnapshot) -> bool:
    with live.database.read() as connection:
        return has_any_block(connection, MEANING.name)
