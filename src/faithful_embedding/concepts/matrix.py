"""A finite class, given by its table of labels."""

from collections.abc import Sequence
from hashlib import sha256

import numpy as np
from numpy.typing import ArrayLike

from faithful_embedding.arrays import Floats, Points
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.contract import Breach, check_facts, check_labels
from faithful_embedding.concepts.flips import keys_of
from faithful_embedding.concepts.identity import numbers_as_bytes
from faithful_embedding.concepts.points import Side, checked_numbers
from faithful_embedding.concepts.support import Support, weighted_products
from faithful_embedding.concepts.weights import Weights, checked_weights, draw_places
from faithful_embedding.signs.packed import Signs


class LabelMatrix(ConceptClass):
    """Rows are hypotheses and columns are inputs. Points are their numbers.

    Parameters
    ----------
    array : array-like
        The labels, each +1 or −1.
    hypothesis_names, input_names : sequence of str, optional
        A name for each row, and for each column.
    hypothesis_weights, input_weights : array-like, optional
        How often each row, and each column, is drawn: any numbers from 0 up. A weight of 2 is
        drawn as a repeat is, and one of 0 as leaving it out. Without them, all are equally likely.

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

    hypothesis_weights: Floats | None = None
    input_weights: Floats | None = None

    def __init__(
        self,
        array: ArrayLike,
        hypothesis_names: Sequence[str] | None = None,
        input_names: Sequence[str] | None = None,
        hypothesis_weights: ArrayLike | None = None,
        input_weights: ArrayLike | None = None,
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
        rows, columns = labels.shape
        if hypothesis_weights is not None:
            self.hypothesis_weights = checked_weights(
                "hypothesis_weights", hypothesis_weights, rows
            )
        if input_weights is not None:
            self.input_weights = checked_weights("input_weights", input_weights, columns)

    def __repr__(self) -> str:
        rows, columns = self.matrix.shape
        return f"<{type(self).__name__}: {rows:,} hypotheses × {columns:,} inputs>"

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return np.asarray(draw_places(weights_of(self).rows, n, rng))

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return np.asarray(draw_places(weights_of(self).columns, n, rng))

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        if 16 * len(inputs) < self.matrix.shape[1]:
            return np.asarray(self.matrix[np.ix_(hypotheses, inputs)])
        return np.asarray(self.matrix[np.asarray(hypotheses)].take(inputs, axis=1))  # is quicker

    def hypothesis_distances(self, first: Points, second: Points) -> Floats:
        return _hamming(self.matrix[first], self.matrix[second], weights_of(self).columns)

    def input_distances(self, first: Points, second: Points) -> Floats:
        return _hamming(self.matrix.T[first], self.matrix.T[second], weights_of(self).rows)

    def finite_support(self) -> Support:
        return Support.of(self.matrix, weights_of(self))

    def transposed(self) -> "LabelMatrix":
        dual = LabelMatrix(
            self.matrix.T,
            self.input_names,
            self.hypothesis_names,
            self.input_weights,
            self.hypothesis_weights,
        )
        if self.vc_dimensions is not None:
            dual.vc_dimensions, dual.vc_is_exact = self.vc_dimensions[::-1], self.vc_is_exact
        return dual

    def _check_members(self) -> None:
        check_labels(self)
        for method in ("sample_hypotheses", "sample_inputs", "labels"):
            if getattr(type(self), method) is not getattr(LabelMatrix, method):
                raise Breach(method, "cannot be replaced in a LabelMatrix: use ConceptClass")
        check_facts(self)

    def _checked_points(
        self, side: Side, given: ArrayLike, prefix: str = "", example: Points | None = None
    ) -> Points:
        return checked_numbers(prefix + side, given, self.matrix.shape[side == "inputs"])

    def _with_flips(self, rate: float, seed: int) -> "LabelMatrix":
        return NoisyMatrix(self, rate, seed)

    def _in_words(self) -> str:
        rows, columns = self.matrix.shape
        table = (
            f"A {rows:,} × {columns:,} table of labels: a row is a hypothesis, a column an input."
        )
        if weights_of(self).is_uniform:
            return f"{table} All rows are equally likely, and so are all columns."
        return f"{table} Rows and columns are drawn by their weights."


class NoisyMatrix(LabelMatrix):
    """A table with some of its labels flipped."""

    def __init__(self, original: LabelMatrix, rate: float, seed: int) -> None:
        from faithful_embedding.signs.coins import flips

        self.original, self.rate = original, rate
        self._noise_layers = original._noise_layers + 1
        # The labels too, or a noisy table that was saved and read again would get its noise undone.
        salt = seed, self._noise_layers, sha256(original.matrix.tobytes()).hexdigest()
        rows, columns = (
            keys_of(numbers_as_bytes, np.arange(count), axis, *salt)
            for axis, count in enumerate(original.matrix.shape)
        )
        super().__init__(
            -flips(rows, columns, rate).unpack() * original.matrix,
            original.hypothesis_names,
            original.input_names,
            original.hypothesis_weights,
            original.input_weights,
        )

    def _before_noise(self) -> LabelMatrix:
        return self.original


def weights_of(concepts: LabelMatrix) -> Weights:
    """Of every row and column, with those of weight 0 that `finite_support` leaves out."""
    return Weights.of(concepts.matrix.shape, concepts.hypothesis_weights, concepts.input_weights)


def _hamming(first: Signs, second: Signs, weights: Floats) -> Floats:
    total = weights.sum()
    return np.asarray((total - weighted_products(first, second, weights)) / (2 * total)).clip(0, 1)
