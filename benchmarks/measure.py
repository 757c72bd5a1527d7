"""Timing, memory and the table, for every suite.

A suite is a module with `CASES`, which maps a name to a function that yields `Row`s.
"""

import time
import tracemalloc
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

HEADER = "| Work | Measure | Detail | Measured | Target | Met |\n|---|---|---|--:|--:|---|"


@dataclass(frozen=True)
class Row:
    work: str
    measure: str
    detail: str
    value: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    def markdown(self) -> str:
        target, met = "", ""
        if self.at_least is not None:
            target, met = f"≥ {self.at_least:g}{self.unit}", _yes(self.value >= self.at_least)
        if self.at_most is not None:
            target, met = f"≤ {self.at_most:g}{self.unit}", _yes(self.value <= self.at_most)
        cells = self.work, self.measure, self.detail, f"{self.value:.2f}{self.unit}", target, met
        return f"| {' | '.join(cells)} |"


def _yes(met: bool) -> str:
    return "yes" if met else "**no**"


def race(
    methods: Mapping[str, Callable[[], Any]],
    repeats: int,
    clock: Callable[[], float] = time.process_time,
) -> tuple[dict[str, float], dict[str, Any]]:
    """Each method's least time in seconds, and its answer. Taking turns shares out any noise."""
    seconds, answers = dict.fromkeys(methods, float("inf")), {}
    for _ in range(repeats):
        for name, method in methods.items():
            start = clock()
            answer = method()
            seconds[name] = min(seconds[name], clock() - start)
            answers[name] = answer
    return seconds, answers


def speedup(work: str, seconds: Mapping[str, float], peer: str, at_least: float | None) -> Row:
    """How much faster the method named "ours" was than `peer`."""
    detail = f"{seconds['ours']:.3g} s against {seconds[peer]:.3g} s"
    return Row(work, f"speed over {peer}", detail, seconds[peer] / seconds["ours"], "×", at_least)


def extra_megabytes(method: Callable[[], Any]) -> float:
    """The peak of what a call allocates through Python, NumPy and numba, its answer included."""
    tracemalloc.start()
    try:
        method()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
