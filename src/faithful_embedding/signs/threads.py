"""How many threads the exact kernels use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_override: ContextVar[int | None] = ContextVar("threads", default=None)


def thread_count() -> int:
    """The count given to `using_threads`, else NUMBA_NUM_THREADS, else the usable CPUs."""
    if count := _override.get():
        return count
    if setting := os.environ.get("NUMBA_NUM_THREADS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise ValueError(f"NUMBA_NUM_THREADS must be a positive integer, not {setting!r}")
        return int(setting)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    if count < 1:
        raise ValueError(f"the number of threads must be at least 1, not {count}")
    token = _override.set(count)
    try:
        yield
    finally:
        _override.reset(token)
