"""The current task: asked of DRES about once a second, however many pages watch."""

import hashlib
import re

from vire.errors import VireError
from vire.evaluation.dres.client import Client, Expired
from vire.evaluation.dres.models import Task, TaskRules
from vire.evaluation.dres.session import client_of, required_login, stored_login
from vire.evaluation.dres.wire import DresError
from vire.store.database import Database
from vire.store.dres_logins import Json, Login, merge_into_login, note_check

NOT_RUNNING = "No task is running."
_WATCHED_AGE, _TRUSTED_AGE = 0.7, 2.0
_AD_HOC = re.compile(r"(?<![a-z])avs|ad[\W_]?hoc", re.IGNORECASE)


def task_of(login: Login) -> Task | None:
    if not (task := login.task):
        return None
    guessed = {"ad_hoc": bool(_AD_HOC.search(f"{task['type']} {task['group']}"))}
    return Task(
        **task,
        time_left=task["ends"] and max(0, round(task["ends"] - login.now, 2)),
        rules=TaskRules(**guessed | login.rules.get(task["type"], {})),
    )


def watch_task(database: Database, at_once: bool = False) -> None:
    login, age = stored_login(database), 0 if at_once else _WATCHED_AGE
    if login and login.token and login.evaluation and login.now - login.checked >= age:
        _check_task(database, login)


def running_task(database: Database) -> tuple[Login, Task]:
    """Good news is trusted for a moment, which spares an answer the wait; bad news never is."""
    login = required_login(database)
    if not login.evaluation:
        raise VireError("Choose an evaluation first.")
    task = task_of(login)
    is_running = task and task.status == "RUNNING" and task.time_left != 0
    if not is_running or login.problem or login.now - login.checked > _TRUSTED_AGE:
        _check_task(database, login)
        login = required_login(database)
        task = task_of(login)
    if login.token is None:
        raise Expired
    if login.problem or not task or task.status != "RUNNING":
        raise DresError(login.problem or NOT_RUNNING)
    return login, task


def _check_task(database: Database, login: Login) -> None:
    """`login` must have just been read: its time tells this reply from older ones."""
    found: Json
    try:
        with client_of(database, login) as client:
            found = {"task": _ask(client, login), "problem": None}
    except DresError as error:
        found = {"problem": str(error)}
    with database.write() as connection:
        note_check(connection, login, **found)


def change_rules(database: Database, rules: TaskRules) -> None:
    login = required_login(database)
    if not (task := task_of(login)):
        raise VireError("There is no task yet.")
    changed = login.rules.get(task.type, {}) | rules.model_dump(exclude_unset=True)
    with database.write() as connection:
        merge_into_login(connection, login, "rules", {task.type: changed})


def _ask(client: Client, login: Login) -> Json | None:
    state, template = client.state(), client.current_task()
    if not template:
        return None
    # Where the state is hidden, only a submission can tell whether the task runs.
    status = state.task_status if state else "RUNNING"
    timed = state and status == "RUNNING" and state.time_left >= 0
    names = (
        login.address,
        login.username,
        client.evaluation,
        state and state.task_id,
        template.name,
    )
    return {
        "key": hashlib.sha256(repr(names).encode()).hexdigest()[:32],
        "name": template.name,
        "group": template.task_group,
        "type": template.task_type,
        "status": status,
        "ends": login.now + state.time_left if state and timed else None,
    }
