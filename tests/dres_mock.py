"""A stand-in for DRES with its quirks, held to its OpenAPI description where that is at hand."""

import json
import secrets
import threading
import time
import warnings
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.conftest import DATA

DESCRIPTION = DATA.parent / "dres" / "openapi.json"
PASSWORD = "c0rrect h0rse"
MARKUP = "<img src=x onerror=alert(1)>"


@cache
def _description():
    from openapi_core import Config, OpenAPI

    return OpenAPI.from_file_path(str(DESCRIPTION), Config(spec_validator_cls=None))


def violation(method, path, query, body, status, reply):
    """What the description has against an exchange, if anything."""
    from openapi_core.exceptions import OpenAPIError
    from openapi_core.testing import MockRequest, MockResponse

    request = MockRequest("http://127.0.0.1", method, path, args=query, data=body)
    # DRES answers 500 while no task runs, and its description does not say so.
    response = MockResponse(reply, 400 if status == 500 else status)
    try:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            _description().validate_request(request)
            _description().validate_response(request, response)
    except OpenAPIError as error:
        return f"{method} {path} {status}: {error}: {error.__cause__}"
    return None


def refusal(status, description):
    return status, {"status": False, "description": description}


DONE = 200, {"status": True, "description": "Done."}


class MockDres:
    def __init__(self):
        self.sessions, self.task, self.running = set(), None, False
        self.evaluations = {"final": "ACTIVE", "rehearsal": "TERMINATED"}
        self.hides_state = False
        self.attempts, self.counted, self.paths = [], [], []
        self.logs = {"query": [], "result": []}
        self.rejection = None
        """The description of a 412 for every answer that is no duplicate."""
        self.before_judging = self.before_replying = self.before_logging = lambda: None
        self.instead = None
        """A function that is given the handler, and answers as something other than DRES."""
        self._exchanges = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.dres = self
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        if DESCRIPTION.is_file():
            assert not [found for e in list(self._exchanges.values()) if (found := violation(*e))]

    def start_task(self, kind, *targets, name="Task 1", judged=False):
        """A target is a text, a 1-tuple of an item, or an item with a start and an end."""
        self.task = {"name": name, "taskGroup": "Experts", "taskType": kind, "duration": 300}
        self.task_id, self.began = secrets.token_hex(4), time.monotonic()
        self.targets, self.judged, self.running, self.counted = targets, judged, True, []

    def answer(self, method, path, query, body):
        self.paths.append(path)
        status, reply = self._route(path.removeprefix("/api/v2/"), query.get("session"), body)
        exchange = method, path, query, body, status, json.dumps(reply).encode()
        self._exchanges[repr(exchange)] = exchange
        return exchange[-2:]

    def _route(self, path, session, body):
        if path == "login":
            return self._log_in(**json.loads(body))
        if path == "logout":
            self.sessions.discard(session)
            return DONE
        if session not in self.sessions:
            return refusal(401, f"No user registered for session {session}.")
        if path == "client/evaluation/list":
            rest = {"type": "SYNCHRONOUS", "templateId": "t", "teams": ["us"], "taskTemplates": []}
            listed = self.evaluations.items()
            return 200, [{"id": e, "name": e.title(), "status": s} | rest for e, s in listed]
        if path.startswith("client/evaluation/currentTask/"):
            return (200, self.task) if self.task else refusal(404, "No active task.")
        if path.endswith("/state"):
            return refusal(403, "Access denied.") if self.hides_state else self._state(path)
        if path.startswith("log/"):
            self.before_logging()
            self.logs[path.split("/")[1]].append(json.loads(body))
            return DONE
        outcome = self._submit(path.removeprefix("submit/"), session, json.loads(body))
        self.before_replying()
        return outcome

    def _log_in(self, username, password):
        if password != PASSWORD:
            return refusal(401, f"Invalid credentials: {password}")
        self.sessions.add(session := secrets.token_urlsafe(24))
        role = "VIEWER" if username == "audience" else "PARTICIPANT"
        return 200, {"id": "1", "username": username, "role": role, "sessionId": session}

    def _state(self, path):
        state = {"evaluationId": path.split("/")[1], "evaluationStatus": "ACTIVE"}
        if not self.task:
            return 200, state | {"taskStatus": "NO_TASK", "timeLeft": 0, "timeElapsed": 0}
        elapsed = int(time.monotonic() - self.began)
        times = {"timeLeft": 300 - elapsed, "timeElapsed": elapsed}
        status = "RUNNING" if self.running else "ENDED"
        return 200, state | times | {"taskId": self.task_id, "taskStatus": status}

    def _submit(self, evaluation, session, body):
        ((answer,),) = [answer_set["answers"] for answer_set in body["answerSets"]]
        self.attempts.append(answer)
        self.before_judging()
        if evaluation not in self.evaluations:
            return refusal(404, "No such evaluation.")
        if not self.running:
            return refusal(500, "Internal server error!")
        if answer in self.counted:
            return refusal(412, "Rejected by filter: Duplicate submission received.")
        if self.rejection:
            return refusal(412, self.rejection.format(session=session))
        self.counted.append(answer)
        verdict = "CORRECT" if any(_hits(answer, target) for target in self.targets) else "WRONG"
        status, verdict = (202, "INDETERMINATE") if self.judged else (200, verdict)
        return status, {"status": True, "submission": verdict, "description": "Received."}


def _hits(answer, target):
    if isinstance(target, str):
        return answer.get("text") == target
    item, *span = target
    if answer.get("mediaItemName") != item or bool(span) != ("start" in answer):
        return False
    return not span or span[0] <= answer["start"] <= answer["end"] <= span[1]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        dres, url = self.server.dres, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if dres.instead:
            return dres.instead(self)
        status, reply = dres.answer(self.command, url.path, dict(parse_qsl(url.query)), body)
        cookie = json.loads(reply).get("sessionId") if url.path.endswith("/login") else None
        return self.reply(status, reply, {"Set-Cookie": f"SESSIONID={cookie}"} if cookie else {})

    do_POST = do_GET

    def reply(self, status, content, headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
