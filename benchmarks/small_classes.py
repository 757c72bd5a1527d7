"""Awkward small classes, and the truth about them by brute force, with no code of the library's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import faithful_embedding as fe
from faithful_embedding.signs.packed import PackedSigns, pack

Table = NDArray[Any]


def awkward_matrix(rng: np.random.Generator) -> Table:
    """Up to 8 × 8 distinct labels, often skewed, with repeated rows and columns. Many have ties."""
    shape = rng.integers(2, 9, size=2)
    matrix = np.where(rng.random(shape) < rng.choice([0.05, 0.15, 0.3, 0.5, 0.85]), 1, -1)
    for axis in (0, 1):
        if rng.random() < 0.5:
            matrix = matrix.repeat(rng.choice([1, 1, 1, 2, 3, 8], shape[axis]), axis)
    return matrix.astype(np.int8)


class Sampled(fe.ConceptClass):
    """A label matrix that does not say that it is one, so that it must be sampled."""

    def __init__(self, matrix: Table) -> None:
        self.table = np.asarray(matrix, np.int8)

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Table:
        return rng.integers(self.table.shape[0], size=n)

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Table:
        return rng.integers(self.table.shape[1], size=n)

    def labels(self, hypotheses: Table, inputs: Table) -> Table:
        return self.table[:, inputs][hypotheses]

    def packed_labels(self, hypotheses: Table, inputs: Table) -> PackedSigns:
        return pack(self.table[:, inputs])[hypotheses]


def floor_and_ties(matrix: Table) -> tuple[float, float]:
    labels = matrix.astype(np.int64)
    margins = labels * (labels @ labels.T @ labels)
    return float(np.mean(margins < 0)), float(np.mean(margins == 0))


def metric_variance(matrix: Table) -> float:
    distances = ((side[:, None] != side).mean(axis=2) for side in (matrix, matrix.T))
    return float(min(each.var(axis=1).min() for each in distances))


def hebb_error(matrix: Table, size: int, rng: np.random.Generator, bases: int = 20_000) -> float:
    """The mean over many bases. Repeated rows and columns are merged, which changes no score."""
    merged, row_counts = np.unique(matrix, axis=0, return_counts=True)
    merged, column_counts = np.unique(merged, axis=1, return_counts=True)
    shares = [counts / counts.sum() for counts in (row_counts, column_counts)]
    rows, columns = (rng.multinomial(size, side, bases) for side in shares)
    labels = merged.astype(np.float64)
    scores = (labels * columns[:, None]) @ labels.T @ (rows[:, :, None] * labels)
    return float(shares[0] @ (scores * labels <= 0).mean(axis=0) @ shares[1])
