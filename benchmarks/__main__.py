"""Run the benchmarks on one thread, and print their figures as Markdown."""

import argparse
from importlib import import_module

from threadpoolctl import threadpool_limits

from benchmarks.measure import HEADER
from faithful_embedding.signs.jit import HAS_AVX512, TARGET
from faithful_embedding.signs.threads import using_threads

SUITES = ("engine", "ridge", "estimators")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: all")
    parser.add_argument("cases", nargs="*", help="the suite's cases to run; default: all")
    chosen = parser.parse_args()
    suites = [chosen.suite] if chosen.suite else SUITES
    available = [import_module(f"benchmarks.{suite}").CASES for suite in suites]
    if unknown := set(chosen.cases) - set(available[0]):
        parser.error(f"no case {min(unknown)!r}; choose from {', '.join(available[0])}")

    vectors = f"{'with' if HAS_AVX512 else 'without'} AVX-512"
    popcount = f"{'with' if '+avx512vpopcntdq' in TARGET[2] else 'without'} VPOPCNTDQ"
    print(f"CPU: {TARGET[1]}, {vectors}, {popcount}")
    with threadpool_limits(1), using_threads(1):
        for cases in available:
            print(f"\n{HEADER}", flush=True)
            for name in chosen.cases or cases:
                for row in cases[name]():
                    print(row.markdown(), flush=True)


main()
