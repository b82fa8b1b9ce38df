"""Query and result logs, which organisers analyse after a competition."""

import json
from collections.abc import Iterator
from typing import Any

from vire.errors import VireError
from vire.evaluation.dres.answers import shot_answers
from vire.evaluation.dres.client import Client, answer_body
from vire.evaluation.dres.models import Activity, Category, DresSettings
from vire.evaluation.dres.session import client_of, stored_login
from vire.evaluation.dres.tasks import running_task
from vire.search.query import Query
from vire.store.database import Database
from vire.store.dres_logins import Json, change_login

_KINDS: dict[str, tuple[Category, str]] = {
    "text": ("TEXT", "jointEmbedding+words"),
    "picture": ("TEXT", "jointEmbedding"),
    "words": ("TEXT", "words"),
    "concepts": ("TEXT", "concept"),
    "examples": ("IMAGE", "globalFeatures"),
    "feedback": ("IMAGE", "feedbackModel"),
    "filters": ("FILTER", "filters"),
    "within": ("OTHER", "temporal"),
}


def send_logs(database: Database, timestamp: int, activity: Activity) -> None:
    """`timestamp` is in milliseconds since 1970. What is done between tasks stays private."""
    stored = stored_login(database)
    if not stored or not DresSettings(**stored.settings).send_logs:
        return
    try:
        login, _ = running_task(database)
    except VireError:
        return
    problem = None
    try:
        with client_of(database, login) as client:
            _send(database, client, DresSettings(**login.settings), timestamp, activity)
    except VireError as error:
        problem = str(error)
    if problem != login.log_problem:
        with database.write() as connection:
            change_login(connection, login, log_problem=problem)


def _send(
    database: Database, client: Client, settings: DresSettings, timestamp: int, activity: Activity
) -> None:
    query = activity.query
    done = [*(_events(query) if query else ()), *(e.model_dump() for e in activity.events)]
    log = {"timestamp": timestamp, "events": [each | {"timestamp": timestamp} for each in done]}
    # A further page of hits is no new query.
    if done and not (query and query.offset):
        client.log("query", log)
    if not query:
        return
    with database.read() as connection:
        answers = shot_answers(connection, activity.shots, settings, whole_item=False)
    results = [
        {"answer": answer_body(answers[shot], settings.collection), "rank": rank}
        for rank, shot in enumerate(activity.shots, query.offset + 1)
        if shot in answers
    ]
    client.log(
        "result", log | {"sortType": "score", "resultSetAvailability": "top", "results": results}
    )


def _events(query: Query) -> Iterator[Json]:
    # A folder is a path on this machine, and the shots seen may be very many.
    left_out: Any = {"filters": {"folder", "seen"}}
    for step in query.steps:
        for name, value in step.model_dump(
            mode="json", exclude_defaults=True, exclude=left_out
        ).items():
            if name in _KINDS and value:
                category, kind = _KINDS[name]
                text = value if isinstance(value, str) else json.dumps(value)
                yield {"category": category, "type": kind, "value": text}
