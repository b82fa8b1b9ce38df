"""Running `vire` as users do."""

import json
import os
import re
import subprocess
import sys
import time

import httpx2
import psutil


def wait_for(condition, seconds=120, pause=0.1):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(pause)
    return value


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


class Vire:
    def __init__(self, **environment):
        self.environment = {name: str(value) for name, value in environment.items()}

    def start(self, *arguments, **options):
        command = [sys.executable, "-m", "vire", *map(str, arguments)]
        return subprocess.Popen(command, env=os.environ | self.environment, text=True, **options)

    def __call__(self, *arguments, status=0):
        process = self.start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stdout, stderr = process.communicate(timeout=900)
        assert process.returncode == status, stderr
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(process.args, status, stdout, stderr)

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)


class Server:
    """`vire serve` on a free port; `api` is an HTTP client below /api/v1."""

    def __init__(self, vire, *arguments):
        self.vire = vire
        self.process = vire.start(
            "serve", *arguments, "--port=0", "--no-browser", stdout=subprocess.PIPE
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.api = httpx2.Client(base_url=f"{self.url}/api/v1", timeout=300, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.api.close()
        self.process.terminate()
        self.process.communicate(timeout=60)

    def get(self, path, **parameters):
        return self.api.get(path, params=parameters).raise_for_status().json()

    def search(self, **query):
        return self.api.post("/search", json=query).raise_for_status().json()["hits"]

    def video(self, name):
        return next(video for video in self.get("/videos")["videos"] if video["name"] == name)

    def shots(self, name):
        return self.get(f"/videos/{self.video(name)['id']}/shots")["shots"]

    def wait_until_indexed(self):
        # Workers give way to a server that is being asked.
        wait_for(lambda: self.get("/status")["pending"] == 0, seconds=900, pause=0.4)
