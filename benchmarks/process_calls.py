"""The command line and the workflow, beside scripts. Each side starts Python afresh."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from numpy.testing import assert_allclose

from benchmarks.embedding_calls import TREES, points
from benchmarks.measure import Call, Methods
from benchmarks.table_calls import results

ROOT = Path(__file__).parents[1]
FAITHFUL = Path(sys.executable).with_name("faithful")
ENVIRONMENT = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "NUMBA")} | {
    "PYTHONPATH": str(ROOT)
}
CURVE = "results/classes/trees/scores/curve.parquet"

COMPLETE = """
import pandas
from benchmarks.completion_peers import two_parameter
table = pandas.read_csv("given.csv", index_col=0)
table.mask(table.isna(), two_parameter(table.to_numpy()).round()).to_csv("filled.csv")
"""
DIAGNOSE = """
import pandas
A = pandas.read_csv("given.csv", index_col=0).to_numpy("float32")
rows, columns = A @ A.T, A.T @ A
variances = ((gram / (2 * len(A))).var(axis=1).min() for gram in (rows, columns))
print((A * (rows @ A) < 0).mean(), min(variances))
"""
# It draws as many bases as the workflow does, and gives as many of them to the costly read-outs.
SCORE = """
import sys
import numpy as np, pandas
from benchmarks import embedding_calls as peers
from benchmarks.embedding_calls import TEST_POINTS, TREES, floats, points

cheap = {"hebb": peers.hebb, "bayes": peers.bayes, "constant": lambda U, *_: U.sum()}
costly = {"centred": peers.centred, "ridge": peers.tuned_ridge, "ridge at 4N": peers.ridge}
rows = []
for size in map(int, sys.argv[1:]):
    for seed in range(min(2**16 // size, 256)):
        basis_h, basis_x = points(TREES, size, 2 * seed)
        h, x = points(TREES, TEST_POINTS, 2 * seed + 1)
        U, truth = floats(TREES, basis_h, basis_x), TREES.labels(h, x)
        direct, dual = floats(TREES, h, basis_x), floats(TREES, basis_h, x).T
        chosen = cheap | costly if seed < min(2**13 // size, 24) else cheap
        errors = {name: np.mean(f(U, direct, dual) * truth <= 0) for name, f in chosen.items()}
        rows.append({"size": size, **errors})
pandas.DataFrame(rows).to_parquet("curve.parquet")
"""


def run(folder: str, *arguments: str | Path) -> None:
    command, environment = [sys.executable, *arguments], os.environ | ENVIRONMENT
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


def on_a_file(table: pd.DataFrame, *arguments: str | Path) -> None:
    with TemporaryDirectory() as folder:
        table.add_prefix("task").rename("model{}".format).to_csv(Path(folder, "given.csv"))
        run(folder, *arguments)


def completing(rows: int) -> Methods:
    on_it = partial(on_a_file, pd.DataFrame(results(rows)))
    ours = partial(on_it, FAITHFUL, "complete", "given.csv", "-o", "filled.csv")
    return ours, partial(on_it, "-c", COMPLETE)


def diagnosing(rows: int) -> Methods:
    """The peer finds the floor and σ. We also try fresh bases, to advise on M."""
    on_it = partial(on_a_file, pd.DataFrame(TREES.labels(*points(TREES, rows))))
    return partial(on_it, FAITHFUL, "diagnose", "given.csv"), partial(on_it, "-c", DIAGNOSE)


def curve(largest: int) -> Methods:
    def table(name: str, *arguments: str | Path) -> pd.DataFrame:
        with TemporaryDirectory() as folder:
            run(folder, *arguments)
            return pd.read_parquet(Path(folder, name))

    sizes = [size for size in (16, 64, 256, 1024) if size <= largest]
    options = "--snakefile", ROOT / "Snakefile", "--cores", "1", "--config", f"sizes={sizes}"
    return (
        partial(table, CURVE, "-m", "snakemake", CURVE, *options),
        partial(table, "curve.parquet", "-c", SCORE, *map(str, sizes)),
    )


def same_curve(ours: pd.DataFrame, theirs: pd.DataFrame) -> None:
    first, second = (table[theirs.columns].groupby("size") for table in (ours, theirs))
    pd.testing.assert_frame_equal(first.count(), second.count())
    assert_allclose(first.mean(), second.mean(), atol=0.03)


def time_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


process = partial(Call, clock=time_of_children, traced=False)
CALLS = {
    "command-complete": process(
        "`faithful complete`", "A script with pandas and 2PL", completing, (10, 100), "rows"
    ),
    "command-diagnose": process(
        "`faithful diagnose`", "A script with pandas", diagnosing, (50, 2000), "rows"
    ),
    "workflow": process(
        "`snakemake`, for one class's curve",
        "A script with NumPy and `RidgeCV`",
        curve,
        (64, 1024),
        "in the largest basis",
        same_curve,
    ),
}
