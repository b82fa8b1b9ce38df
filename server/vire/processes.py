"""Child processes that never outlive their parent."""

import ctypes
import gc
import math
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

_STARVED_PERCENT = 20

_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def module_command(module: str, *arguments: str | Path) -> list[str]:
    # -P keeps the working folder, which may be anyone's, off the import path.
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def start_child(module: str, *arguments: str | Path, **options: Any) -> subprocess.Popen[bytes]:
    """Run a module that calls `follow_parent`."""
    return subprocess.Popen(module_command(module, *arguments), stdin=subprocess.PIPE, **options)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and exit when it does, however it ends."""

    def exit_at_end_of_input() -> None:
        os.read(descriptor, 1)
        os._exit(1)

    descriptor = take_input()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_at_end_of_input, daemon=True).start()


def take_input() -> int:
    """Move it to another descriptor, where no library or grandchild can touch it.

    On Windows, whatever asks about a pipe waits for as long as another thread reads from it.
    """
    taken = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return taken


def stop_child(child: subprocess.Popen[bytes]) -> None:
    with child:
        child.kill()


def yield_to_users() -> None:
    """Lower this process's priority."""
    import psutil

    with suppress(psutil.AccessDenied):  # it is lower still
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    if sys.platform == "linux":
        # Even the nicest thread may finish its time slice, and a query wakes hundreds of times.
        with suppress(PermissionError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def yield_to_session_of(other: int) -> None:
    """After `yield_to_users`, for a process that may have been started in another terminal.

    Linux shares the cores equally between sessions, whatever the priorities within each. So this
    process takes a session of its own, and lowers the priority of that.
    """
    if sys.platform == "linux" and os.getsid(0) not in (os.getsid(other), os.getpid()):
        os.setsid()
        Path("/proc/self/autogroup").write_text("19")


def return_freed_memory() -> None:
    """glibc keeps what one thread has freed, where the others cannot use it."""
    gc.collect()  # a closed decoder is part of a cycle, and holds its frames
    trim_heap()


def trim_heap() -> None:
    """The same without looking for cycles, which would stop every thread meanwhile."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def is_starved(process: "psutil.Process") -> bool:
    """Whether it is ready to run, but has hardly been let since the last call."""
    import psutil

    with suppress(psutil.Error):
        if sys.platform == "linux" and process.cpu_percent() < _STARVED_PERCENT:
            threads = (psutil.Process(thread.id) for thread in process.threads())
            return any(thread.status() == psutil.STATUS_RUNNING for thread in threads)
    return False


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return min(len(os.sched_getaffinity(0)), _quota(_CONTAINER_QUOTA))
    return os.cpu_count() or 1


@cache
def _quota(file: Path) -> int:
    """A container sees all the machine's cores, even if it may use only two cores' time."""
    try:
        allowed, period = map(int, file.read_text().split())
    except (OSError, ValueError):  # it says "max", or there is no such file
        return sys.maxsize
    return math.ceil(allowed / period)
