"""How every compiled loop is declared."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numba

P = ParamSpec("P")
R = TypeVar("R")


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Compile with numba, cached on disk and free of the GIL.

    Threads are the caller's job: numba's own pool can end the process when two
    threads enter it. The cache misses edits to a callee in another file, so a
    kernel calls only kernels of its own file.
    """
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
