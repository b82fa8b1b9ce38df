import platform
import subprocess
import sys

import pytest

# Every tenth block stays, so the freed ones lie in holes that the heap cannot shrink past.
LEAVING_HOLES = """
import threading, psutil
from tests.commands import wait_for
from vire.web.tuning import keep_memory_tidy, tune_for_queries

tune_for_queries()
resident = lambda: psutil.Process().memory_info().rss >> 20
before = resident()
kept = [b"x" * (1 << 20) for _ in range(300)][9::10]
assert resident() > before + 250
threading.Thread(target=keep_memory_tidy, args=[threading.Event()], daemon=True).start()
wait_for(lambda: resident() < before + 60, seconds=30)
"""

# A thread that an import starts would get a heap of its own, which queries would then use too.
COUNTING_HEAPS = """
import ctypes, threading
import vire.cli.serve

vire.cli.serve.tune_for_queries()
thread = threading.Thread(target=bytearray, args=[1 << 16])
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="concerns its allocator")


def test_the_threads_of_a_server_share_one_heap():
    done = subprocess.run([sys.executable, "-c", COUNTING_HEAPS], capture_output=True, text=True)
    assert done.stderr.count("Arena ") == 1, done.stderr


def test_a_server_gives_back_the_memory_in_holes(pytestconfig):
    subprocess.run([sys.executable, "-c", LEAVING_HOLES], cwd=pytestconfig.rootpath, check=True)
