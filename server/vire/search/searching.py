"""Answering a query."""

from dataclasses import replace

import numpy as np
from sqlalchemy import Connection

from vire.search import doubts, folding
from vire.search.ballots import hold_ballot
from vire.search.filters import passing
from vire.search.hits import shape_hits
from vire.search.live import LiveSnapshot
from vire.search.permitting import permitted
from vire.search.query import Query
from vire.search.ranking import Listing, Ranking
from vire.search.results import Results
from vire.search.scope import Scope
from vire.search.sequences import Chains
from vire.search.snapshot import Snapshot


def search(live: LiveSnapshot, query: Query, scope: Scope) -> Results:
    query = permitted(query, scope)
    with live.reading(scope.videos) as (snapshot, connection):
        steps = _rankings(snapshot, connection, query, scope)
        gaps = [step.within for step in query.then]
        chains = Chains(snapshot, steps, gaps, query.fusion) if gaps else None
        source = chains or steps[0]
        listing = _grouped(snapshot, source.listing, query)
        page = slice(query.offset, query.offset + query.limit)
        depth = max(page.stop + folding.DEPTH * query.fold, doubts.JUDGED)
        ranked = listing.best(snapshot, depth)
        paths = chains.paths(ranked) if chains else [ranked]
        notice = doubts.doubt([s.votes for s in steps], [rows[: doubts.JUDGED] for rows in paths])
        shown, folded = ranked, dict[int, list[int]]()
        if query.fold:
            endings = paths[-1] if chains else None
            shown, folded = folding.fold(snapshot, ranked, steps[0].votes, endings)
        found = source.found(shown[page])
        found = [replace(f, folded=folded[f.row]) if f.row in folded else f for f in found]
        return Results(
            hits=shape_hits(connection, snapshot, found, scope),
            total=len(listing) - len(ranked) + len(shown),
            generation=snapshot.generation,
            notice=notice,
        )


def _rankings(
    snapshot: Snapshot, connection: Connection, query: Query, scope: Scope
) -> list[Ranking]:
    """One for each step. Later steps are ranked within the videos that the first may be in."""
    rankings: list[Ranking] = []
    open_videos = None
    for question in query.steps:
        allowed = passing(snapshot, connection, question.filters)
        if open_videos is not None:
            allowed &= open_videos
        elif query.then:
            opened = np.logical_or.reduceat(allowed, snapshot.video_firsts)
            open_videos = np.repeat(opened, snapshot.video_lengths)
        ballot = hold_ballot(snapshot, connection, question, scope, len(query.steps))
        rankings.append(Ranking(ballot, allowed, query.fusion))
    return rankings


def _grouped(snapshot: Snapshot, listing: Listing, query: Query) -> Listing:
    if query.group_by == "shot":
        return listing
    return listing.grouped(snapshot.video_ids if query.group_by == "video" else snapshot.scene_ids)
