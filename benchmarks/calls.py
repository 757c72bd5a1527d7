"""Every public call beside what a user would write instead, as one table."""

import warnings
from collections.abc import Iterator
from statistics import geometric_mean

from sklearn.exceptions import PositiveSpectrumWarning

from benchmarks import embedding_calls, estimator_calls, process_calls, table_calls
from benchmarks.measure import Call, extra_megabytes, race

CASES = embedding_calls.CALLS | estimator_calls.CALLS | table_calls.CALLS | process_calls.CALLS
HEADER = (
    "| Case | Call | Peer | Sizes | Small | Large | Memory, MB |\n|---|---|---|---|--:|--:|--:|"
)
SECONDS = 0.5  # spent on repeats of a quick call


def table(names: list[str]) -> Iterator[str]:
    warnings.simplefilter("ignore", PositiveSpectrumWarning)  # two named kernels are indefinite
    yield HEADER
    ratios = []
    for name in names:
        line, speeds = _measured(CASES[name])
        ratios += speeds
        yield f"| `{name}` | {line} |"
    slower = sum(ratio < 1 for ratio in ratios)
    yield (
        f"\nThe geometric mean of these {len(ratios)} ratios is {geometric_mean(ratios):.2f}, "
        f"and {slower} of them are below 1."
    )


def _measured(call: Call) -> tuple[str, list[float]]:
    cells, ratios = [], []
    for size in call.sizes:
        methods = dict(zip(("ours", "peer"), call.prepare(size), strict=True))
        # This first run also imports and compiles. Only the large input's memory is shown.
        traced = methods.values() if call.traced else []
        memory = " / ".join(f"{extra_megabytes(method):,.1f}" for method in traced)
        seconds, answers = race(methods, 2, call.clock, SECONDS)
        if call.check:
            call.check(*answers.values())
        ratios.append(seconds["peer"] / seconds["ours"])
        cells.append(f"{ratios[-1]:#.3g}× ({_duration(seconds['ours'])})")
    sizes = "; ".join(f"{size:,}" for size in call.sizes)
    parts = [call.what, call.peer, f"{sizes} {call.unit}", *cells, memory]
    return " | ".join(parts), ratios


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds > 0.099 else f"{1000 * seconds:.2g} ms"
