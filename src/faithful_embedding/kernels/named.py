"""scikit-learn's named kernels and precomputed matrices, behind the black box's interface."""

import math
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import cosine_similarity, kernel_metrics, linear_kernel, rbf_kernel

from faithful_embedding.arrays import Floats
from faithful_embedding.kernels.black_box import BlackBox, Numbers
from faithful_embedding.kernels.rbf import rbf
from faithful_embedding.kernels.rows import Rows, count, largest_size
from faithful_embedding.signs.spans import spans

#: The kernels that take a γ, and the power of the data's unit that γ must cancel.
GAMMA_POWERS = {"rbf": 2, "poly": 2, "polynomial": 2, "sigmoid": 2, "laplacian": 1, "chi2": 1}
#: These take only dense rows with no negative entry.
HISTOGRAM_KERNELS = ("chi2", "additive_chi2")
#: These vanish on rows that do not, only if their products underflow.
PRODUCT_KERNELS = ("linear", "poly", "polynomial")
_BLOCK_ENTRIES = 2**19
_LARGEST_SCALE = 1e140  # and its inverse is the least: the kernels square the rows


def check_scale(name: str, vectors: Rows) -> None:
    if (largest := largest_size(vectors)) and not 1 / _LARGEST_SCALE <= largest <= _LARGEST_SCALE:
        raise ValueError(
            f"X's largest value has size {largest:.3g}, but the {name} kernel needs one from "
            f"{1 / _LARGEST_SCALE:g} to {_LARGEST_SCALE:g}; rescale X"
        )


def scale_gamma(name: str, vectors: Rows) -> float:
    """γ = 1/(columns × variance) as in SVC, or its like for kernels on L¹ distances."""
    variance = _variance(vectors)
    if variance <= 0:
        return 1.0
    return float(1 / (vectors.shape[1] * variance ** (GAMMA_POWERS[name] / 2)))


def _variance(vectors: Rows) -> float:
    """Of all entries, in two passes, and with no copy of them all."""
    stored = vectors
    if sparse.issparse(vectors):
        stored = vectors.astype(np.float64)  # a copy, since the next line works in place
        stored.sum_duplicates()
        stored = stored.data[:, None]
    entries = math.prod(vectors.shape)
    mean = stored.sum(dtype=np.float64) / entries
    squares = sum(np.square(stored[chunk] - mean).sum() for chunk in _chunks(stored))
    return float((squares + (entries - stored.size) * mean**2) / entries)


def _chunks(rows: Rows, least: int = 1) -> list[slice]:
    """Runs of rows that are small enough to hold as float64."""
    return spans(count(rows), max(_BLOCK_ENTRIES * count(rows) // max(rows.size, 1), least))


class NamedKernel(BlackBox):
    """Works in float64 whatever the rows' type: whitening magnifies rounding errors."""

    def __init__(self, name: str, values_wanted: int, **params: Any) -> None:
        super().__init__(kernel_metrics()[name], **params)
        self._values_wanted = values_wanted

    def gram(self, rows: Rows, numbers: Numbers = None) -> Floats:
        """In one call, as these kernels need no trial on oblong blocks."""
        return self(rows, rows, (numbers, numbers))

    def _ask_whole(self, first: Rows, second: Rows) -> Floats:
        parts = [self._block(first[chunk], second) for chunk in _chunks(first, count(second))]
        self._count(count(first) * count(second))
        return parts[0] if len(parts) == 1 else np.vstack(parts)

    def _block(self, first: Rows, second: Rows) -> Floats:
        if self.kernel is rbf_kernel:
            return rbf(first, second, self._values_wanted, **self.params)
        # Copies: some kernels sort sparse rows in place, and some refuse read-only arrays.
        first, second = first.astype(np.float64), second.astype(np.float64)
        if self.kernel is cosine_similarity:  # which takes a dense row under 10⁻¹⁵ for zeros
            first, second = map(_of_length_1, (first, second))
        # On small blocks, scikit-learn's checks of the rows cost more than their product.
        is_dense = not (sparse.issparse(first) or sparse.issparse(second))
        is_product = (
            self.kernel in (linear_kernel, cosine_similarity) and is_dense and not self.params
        )
        values = first @ second.T if is_product else self.kernel(first, second, **self.params)
        return self._checked(values, first, second, copy=False)


def _of_length_1(rows: Rows) -> Rows:
    """Dense rows are scaled in place: first by their largest entry, so that no square is lost."""
    if not sparse.issparse(rows):
        for norm in (np.inf, 2):
            sizes = np.linalg.norm(rows, norm, axis=1, keepdims=True)
            rows /= np.where(sizes > 0, sizes, 1)
    return rows


def check_matrix(matrix: Rows, must_be_square: bool) -> None:
    if not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise ValueError("The precomputed kernel has non-finite values (NaN or infinity)")
    if must_be_square and matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"A precomputed kernel must be a square matrix, not {matrix.shape}")


class PrecomputedKernel(BlackBox):
    """Its rows and landmarks are row and column numbers of a matrix."""

    def __init__(self, matrix: Rows) -> None:
        super().__init__(lambda first, second: matrix[np.ix_(first, second)])
