"""Ridge at one penalty: an exact Gram matrix from the packed signs, and its Cholesky factor."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import cho_solve, get_lapack_funcs

from faithful_embedding.concepts.base import Floats
from faithful_embedding.embedding.basis import Counts
from faithful_embedding.embedding.hebb import hebb_weights
from faithful_embedding.signs.packed import PackedSigns
from faithful_embedding.signs.product import Integers, packed_product
from faithful_embedding.signs.spans import spans

Triangle = NDArray[np.floating[Any]]  # in Fortran's order, and only its lower half counts

LARGEST_SIDE = 25_000
# With float32's 24 bits, this condition number leaves ten good bits at worst.
_SINGLE_CONDITION = 2**14
_SINGLE_FROM = 1000  # a smaller matrix costs little in float64
_BLOCK_ROWS = 256


def precision_for(side: int, labels: int, penalty: float) -> type[np.floating[Any]]:
    """float32 where it is safe. The condition number is at most 1 + U's count of labels over λ."""
    is_safe = labels <= _SINGLE_CONDITION * penalty and labels < 2**24 * side
    return np.float32 if is_safe and side > _SINGLE_FROM else np.float64


def check_side(side: int, labels: int, penalty: float) -> None:
    """Refuse a factorisation that is too large, before any work is done for it."""
    if side > LARGEST_SIDE:
        needed = np.dtype(precision_for(side, labels, penalty)).itemsize * side**2 / 1e9
        raise ValueError(
            f"ridge would factor a {side:,} × {side:,} matrix, which needs about {needed:,.1f} GB "
            f"of memory; with a given penalty the limit is {LARGEST_SIDE:,} on a side"
        )


def products(first: PackedSigns, second: PackedSigns, counts: Counts | None) -> Integers:
    """The exact `first @ second.T`, in which each column counts as often as `counts` says."""
    if counts is None:
        return packed_product(first, second)
    return hebb_weights(second, (first.unpack() * counts).T).T


def gram_triangle(
    rows: PackedSigns, dtype: type[np.floating[Any]], counts: Counts | None = None
) -> Triangle:
    gram = np.zeros((len(rows), len(rows)), dtype)
    for block in spans(len(rows), _BLOCK_ROWS):
        gram[block, block.start :] = products(rows[block], rows[block.start :], counts)
    return gram.T


def factor_in_place(gram: Triangle, penalty: float | Floats) -> Triangle:
    """L, with L Lᵀ = G + λI. It takes the place of G."""
    gram[np.diag_indices(len(gram))] += penalty
    (potrf,) = get_lapack_funcs(["potrf"], [gram])
    factor, failed = potrf(gram, lower=True, overwrite_a=True, clean=False)
    if failed:
        raise ValueError(
            f"the penalty {np.max(penalty):.3g} is lost in rounding; take a larger one"
        )
    return np.asarray(factor)


def solve_with(factor: Triangle, right_side: NDArray[Any]) -> Floats:
    """(G + λI)⁻¹ times the right side."""
    solved = cho_solve((factor, True), right_side.astype(factor.dtype), check_finite=False)
    return np.asarray(solved, np.float64)


class CholeskyRidge:
    """y·(F Fᵀ + λI)⁻¹ F·x, for signs F whose rows and columns may be repeated by counts."""

    def __init__(
        self, features: PackedSigns, factor: Triangle, counts: Counts | None = None
    ) -> None:
        self._features, self._factor, self._column_counts = features, factor, counts

    @classmethod
    def fit(
        cls,
        features: PackedSigns,
        penalty: float,
        row_counts: Counts | None = None,
        column_counts: Counts | None = None,
    ) -> "CholeskyRidge":
        rows = len(features) if row_counts is None else int(row_counts.sum())
        columns = features.length if column_counts is None else int(column_counts.sum())
        dtype = precision_for(len(features), rows * columns, penalty)
        gram = gram_triangle(features, dtype, column_counts)
        # A row that is there n times acts as one row with an nth of the penalty.
        penalties = penalty if row_counts is None else penalty / row_counts
        return cls(features, factor_in_place(gram, penalties), column_counts)

    def scores(self, targets: PackedSigns, queries: PackedSigns) -> Floats:
        """A row for each y among `targets`, and a column for each x among `queries`."""
        coefficients = solve_with(self._factor, targets.unpack().T)
        scores = np.empty((len(targets), len(queries)))
        for block in spans(len(queries), _BLOCK_ROWS):
            kernel = products(queries[block], self._features, self._column_counts)
            scores[:, block] = (kernel @ coefficients).T
        return scores
