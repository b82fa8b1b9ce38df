import subprocess
import sys

import psutil
import pytest

from tests.commands import is_gone, wait_for
from vire.media.decoders import Decoders, Undecodable


@pytest.fixture
def decoders():
    pool = Decoders(most=2, idle_seconds=60)
    yield pool
    pool.close()


def whose_turn(pool, subject=None):
    return pool.run("os:getpid", seconds=60, subject=subject)


def test_a_child_outlives_a_bad_file_and_stray_output(decoders, tmp_path):
    first = whose_turn(decoders)
    (tmp_path / "empty.mp4").touch()
    with pytest.raises(Undecodable, match="the file is empty"):
        decoders.run(
            "vire.media.streaming.probing:browser_type", tmp_path / "empty.mp4", seconds=60
        )
    assert decoders.run("os:write", 1, b"noise", seconds=60) == 5
    assert whose_turn(decoders) == first


@pytest.mark.parametrize(
    ("job", "cause"), [(("time:sleep", 60), "more than 0.5 s"), (("os:_exit", 3), "crashed")]
)
def test_one_that_hangs_or_crashes_is_replaced(decoders, job, cause):
    first = whose_turn(decoders)
    with pytest.raises(Undecodable, match=cause):
        decoders.run(*job, seconds=0.5)
    assert not psutil.pid_exists(first)
    assert whose_turn(decoders) != first


def test_a_file_stays_with_the_child_that_has_it_open(decoders):
    decoders.keep_ready(2)
    a, b = whose_turn(decoders, "a"), whose_turn(decoders, "b")
    assert a != b
    assert [whose_turn(decoders, subject) for subject in "aabab"] == [a, a, b, a, b]


def test_an_idle_child_ends():
    child = psutil.Process(whose_turn(Decoders(most=1, idle_seconds=0.3)))
    assert wait_for(lambda: is_gone(child), seconds=20)


def test_a_busy_child_ends_when_its_parent_is_killed():
    script = (
        "from vire.media.decoders import Decoders; pool = Decoders(1, 60);"
        "print(pool.run('os:getpid', seconds=60), flush=True);"
        "pool.run('time:sleep', 600, seconds=600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    assert wait_for(lambda: is_gone(child), seconds=20)
