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


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="concerns glibc's allocator")
def test_a_server_gives_back_the_memory_in_holes(pytestconfig):
    subprocess.run([sys.executable, "-c", LEAVING_HOLES], cwd=pytestconfig.rootpath, check=True)
