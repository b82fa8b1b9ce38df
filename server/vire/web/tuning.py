"""Settings of the interpreter and the allocator for a process that answers queries."""

import ctypes
import gc
import platform
import sys
import threading

import psutil

from vire.processes import trim_heap

# From glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
# More than text queries on a million shots need, so that they keep finding their memory in place.
_SLACK_BYTES = 64 << 20


def tune_for_queries() -> None:
    """Call before threads are started."""
    # A scan needs the interpreter for a moment between kernels, and would wait 5 ms each time.
    sys.setswitchinterval(0.0002)
    # An answer makes thousands of objects, which would be looked at several times as they grow.
    gc.set_threshold(20_000)
    if platform.libc_ver()[0] == "glibc":
        # A query's arrays are then the last one's, reused. Otherwise each thread keeps its
        # own, hundreds of megabytes in all, or the system has to clear them anew.
        set_option = ctypes.CDLL(None).mallopt
        set_option(_ARENA_MAX, 1)
        set_option(_MMAP_THRESHOLD, 16 << 20)
        set_option(_TRIM_THRESHOLD, 40 << 20)


def keep_memory_tidy(stopping: threading.Event) -> None:
    """Loading and large queries leave freed memory in holes, which glibc keeps until asked."""
    process, tidy = psutil.Process(), 0
    while not stopping.wait(0.5):
        if process.memory_info().rss > tidy + _SLACK_BYTES:
            trim_heap()
            tidy = process.memory_info().rss
        tidy = min(tidy, process.memory_info().rss)
