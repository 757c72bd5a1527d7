import io
import signal
import threading

import pytest

from faithful_embedding.signs import threads
from faithful_embedding.signs.threads import in_parallel, thread_count, using_threads


def test_the_count_follows_the_override_and_then_the_environment(monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "3")
    with using_threads(7):
        assert thread_count() == 7
    assert thread_count() == 3


def test_a_bad_count_is_refused(monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "many")
    with pytest.raises(ValueError, match="NUMBA_NUM_THREADS"):
        thread_count()
    with pytest.raises(ValueError, match="at least 1"), using_threads(0):
        pass


def test_tasks_run_together_in_order_and_start_no_threads_of_their_own():
    together = threading.Barrier(3, timeout=60)

    def work(task):
        together.wait()
        return task, thread_count(), threading.get_ident()

    with using_threads(3):
        tasks, counts, workers = zip(*in_parallel(work, range(9)), strict=True)
    assert (tasks, set(counts), len(set(workers))) == (tuple(range(9)), {1}, 3)


@pytest.mark.parametrize("count", [1, 2])
def test_ctrl_c_stops_the_work_within_a_round(count):
    started = []

    def work(task):
        started.append(task)
        if task == 4:
            signal.raise_signal(signal.SIGINT)

    # A job started in the background inherits a handler that ignores the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with using_threads(count), pytest.raises(KeyboardInterrupt):
            list(in_parallel(work, range(1000)))
    finally:
        signal.signal(signal.SIGINT, before)
    assert max(started) < 4 + count


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(monkeypatch, is_terminal):
    screen = io.StringIO()
    screen.isatty = lambda: is_terminal
    monkeypatch.setattr("sys.stderr", screen)
    monkeypatch.setattr(threads, "BAR_DELAY", 0)
    list(in_parallel(abs, range(5)))
    assert ("/5" in screen.getvalue()) == is_terminal
