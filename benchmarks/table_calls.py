"""Diagnosis and completion, from Python."""

from functools import partial
from typing import Any

import numpy as np

import faithful_embedding as fe
from benchmarks.completion_peers import two_parameter
from benchmarks.embedding_calls import TREES, floats, hebb, points
from benchmarks.measure import Call, Methods


def least_variance(first: Any, second: Any) -> float:
    return float((first @ second.T / (2 * first.shape[1])).var(axis=1).min())


def of_a_matrix(side: int) -> Methods:
    """The peer finds the floor and σ. We also search for the VC dimensions."""
    labels = TREES.labels(*points(TREES, side))

    def theirs() -> Any:
        A = labels.astype(np.float32)
        rows = A @ A.T
        over_rows = (rows / (2 * side)).var(axis=1).min()
        return np.mean(A * (rows @ A) < 0), over_rows, least_variance(A.T, A.T)

    return lambda: fe.diagnose(fe.LabelMatrix(labels)), theirs


def of_a_class(size: int) -> Methods:
    """The peer finds the floor and σ, from samples as large as ours."""
    tests, others = {256: (320, 2048), 4096: (1280, 8192)}[size]

    def theirs() -> Any:
        (basis_h, basis_x), (h, x) = points(TREES, size), points(TREES, tests, seed=1)
        more_h, more_x = points(TREES, others, seed=2)
        direct, dual = floats(TREES, h, basis_x), floats(TREES, basis_h, x).T
        margins = TREES.labels(h, x) * hebb(floats(TREES, basis_h, basis_x), direct, dual)
        over_hypotheses = least_variance(direct, floats(TREES, more_h, basis_x))
        over_inputs = least_variance(dual, floats(TREES, basis_h, more_x).T)
        return np.mean(margins < 0), over_hypotheses, over_inputs

    return partial(fe.diagnose, TREES, pilot_size=size), theirs


def results(rows: int) -> Any:
    """Successes of `rows` models on ten times as many tasks, of which three in ten were not run."""
    rng = np.random.default_rng(0)
    odds = np.add.outer(rng.normal(size=rows), rng.normal(size=10 * rows))
    return np.where(rng.random(odds.shape) < 0.3, np.nan, odds > rng.logistic(size=odds.shape))


def completing(rows: int) -> Methods:
    """The peer fills the gaps. We also hold cells out to estimate the error, and give limits."""
    table = results(rows)
    return partial(fe.complete, table), partial(two_parameter, table)


CALLS = {
    "diagnose": Call("`diagnose` of trees", "NumPy", of_a_class, (256, 4096), "in the pilot"),
    "diagnose-matrix": Call("`diagnose` of a matrix", "NumPy", of_a_matrix, (50, 2000), "rows"),
    "complete": Call("`complete`", "2PL by L-BFGS", completing, (10, 100), "rows"),
}
