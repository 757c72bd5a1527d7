"""A finite class, given by its table of labels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from faithful_embedding.concepts.base import ConceptClass, Floats, Points
from faithful_embedding.signs.packed import Signs, pack
from faithful_embedding.signs.product import packed_product


class LabelMatrix(ConceptClass):
    """Rows are hypotheses and columns are inputs, both uniform. Points are their numbers.

    Parameters
    ----------
    array : array-like
        The labels, each +1 or −1.
    hypothesis_names, input_names : sequence of str, optional
        A name for each row, and for each column.

    Attributes
    ----------
    matrix : ndarray of int8
        The labels.

    Examples
    --------
    >>> exam = fe.LabelMatrix([[1, -1, 1], [-1, -1, 1]])
    >>> exam.labels([1], [0, 2]).tolist()
    [[-1, 1]]
    """

    def __init__(
        self,
        array: ArrayLike,
        hypothesis_names: Sequence[str] | None = None,
        input_names: Sequence[str] | None = None,
    ) -> None:
        labels = np.asarray(array)
        if labels.ndim != 2 or labels.size == 0:
            raise ValueError(f"a label matrix needs rows and columns, not shape {labels.shape}")
        wrong = (labels != 1) & (labels != -1)
        if wrong.any():
            row, column = divmod(int(wrong.argmax()), labels.shape[1])
            raise ValueError(
                f"labels must be +1 or -1, but entry [{row}, {column}] is {labels[row, column]}"
            )
        for names, count in zip((hypothesis_names, input_names), labels.shape, strict=True):
            if names is not None and len(names) != count:
                raise ValueError(f"{len(names)} names do not fit a side of length {count}")
        self.matrix: Signs = labels.astype(np.int8, order="C")
        self.hypothesis_names = hypothesis_names
        self.input_names = input_names

    def __repr__(self) -> str:
        rows, columns = self.matrix.shape
        return f"<{type(self).__name__}: {rows:,} hypotheses × {columns:,} inputs>"

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return rng.integers(self.matrix.shape[0], size=n)

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return rng.integers(self.matrix.shape[1], size=n)

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        return np.asarray(self.matrix[np.ix_(hypotheses, inputs)])

    def hypothesis_distances(self, first: Points, second: Points) -> Floats:
        return _hamming(self.matrix[first], self.matrix[second])

    def input_distances(self, first: Points, second: Points) -> Floats:
        return _hamming(self.matrix.T[first], self.matrix.T[second])


def _hamming(first: Signs, second: Signs) -> Floats:
    length: int = first.shape[1]
    return (length - packed_product(pack(first), pack(second))) / (2 * length)
