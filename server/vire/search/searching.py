"""Answering a query."""

from pathlib import Path

import numpy as np
from sqlalchemy import Connection

from vire.errors import VireError
from vire.search.experts.registry import experts_of, sub_queries
from vire.search.fusion import Ballot
from vire.search.hits import shape_hits
from vire.search.live import LiveSnapshot
from vire.search.query import Filters, Query
from vire.search.ranking import rank
from vire.search.results import Results
from vire.search.scope import Scope
from vire.search.snapshot import Snapshot
from vire.store.files import videos_under


def search(live: LiveSnapshot, query: Query, scope: Scope) -> Results:
    with live.reading() as (snapshot, connection):
        allowed = _filtered(snapshot, connection, query.filters)
        ballot = _ballot(snapshot, query, scope)
        for vote in (vote for level in ballot for votes in level for vote in votes):
            if vote.vetoed is not None:
                allowed[vote.vetoed] = False
        page = slice(query.offset, query.offset + query.limit)
        found, total = rank(snapshot, ballot, allowed, query.fusion, page, _groups(snapshot, query))
        return Results(hits=shape_hits(connection, snapshot, found, scope), total=total)


def _ballot(snapshot: Snapshot, query: Query, scope: Scope) -> Ballot:
    """The examples together are one level, and each other part of the query is one."""
    rows = [snapshot.row_of(example.shot) for example in query.examples]
    answers, likenesses = [], {}
    for expert in experts_of(scope):
        answers.append(sub_queries.submit(expert.answer, snapshot, query))
        if own := [
            r for r, e in zip(rows, query.examples, strict=True) if expert.name in e.features
        ]:
            likenesses[expert.name] = sub_queries.submit(expert.resemble, snapshot, own)
    examples = [
        [
            votes.result()[row]
            for name, votes in likenesses.items()
            if name in example.features and row in votes.result()
        ]
        for row, example in zip(rows, query.examples, strict=True)
    ]
    for example, votes in zip(query.examples, examples, strict=True):
        if not votes:
            raise VireError(
                f"Shot {example.shot} has no {' or '.join(example.features)} to compare."
            )
    return [examples, *([[vote]] for answer in answers for vote in answer.result())]


def _filtered(snapshot: Snapshot, connection: Connection, filters: Filters) -> np.ndarray:
    allowed = snapshot.alive.copy()
    if filters.videos is not None:
        allowed &= np.isin(snapshot.video_ids, filters.videos)
    if filters.folder is not None:
        allowed &= np.isin(snapshot.video_ids, videos_under(connection, _folder(filters.folder)))
    return allowed


def _folder(name: str) -> Path:
    if "\0" in name or not Path(name).is_absolute():
        raise VireError(f"The folder filter needs an absolute path, not {name!r}.")
    return Path(name).resolve()


def _groups(snapshot: Snapshot, query: Query) -> np.ndarray | None:
    if query.group_by == "shot":
        return None
    return snapshot.video_ids if query.group_by == "video" else snapshot.scene_ids
