"""Running blocks of exact work on threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from faithful_embedding.signs.spans import spans

Task = TypeVar("Task")
Result = TypeVar("Result")
BAR_DELAY = 2.0  # seconds; shorter calls show nothing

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


def in_parallel(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """Yield `work(task)` for each task in order, with a progress bar on a terminal.

    Each thread gets one task a round. That bounds the memory, leaves the threads free while the
    caller uses a round's results, and lets Ctrl-C take effect within one task.
    """
    if len(tasks) < 2:
        yield from map(work, tasks)
        return
    from tqdm import tqdm

    def work_alone(task: Task) -> Result:
        with using_threads(1):
            return work(task)

    threads = min(thread_count(), len(tasks))
    with (
        ThreadPoolExecutor(threads) as pool,
        tqdm(total=len(tasks), unit="block", delay=BAR_DELAY, leave=False, disable=None) as bar,
    ):
        apply = pool.map if threads > 1 else map
        for round_ in spans(len(tasks), threads):
            results = list(apply(work_alone, tasks[round_]))
            bar.update(len(results))
            yield from results
