"""scikit-learn's named kernels and precomputed matrices, behind the black box's interface."""

import math
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg.blas import dgemm
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import kernel_metrics, rbf_kernel

from faithful_embedding.concepts.base import Floats
from faithful_embedding.kernels.black_box import BlackBox
from faithful_embedding.kernels.rows import Rows, count

#: The kernels that take a γ, and the power of the data's unit that γ must cancel.
GAMMA_POWERS = {"rbf": 2, "poly": 2, "polynomial": 2, "sigmoid": 2, "laplacian": 1, "chi2": 1}
#: These take only dense rows with no negative entry.
HISTOGRAM_KERNELS = ("chi2", "additive_chi2")
# Expanding γ|x − z|² into products loses about γ|z|² rounding units.
_LARGEST_EXPANDED_EXPONENT = 1e4


def scale_gamma(name: str, vectors: Rows) -> float:
    """γ = 1/(columns × variance) as in SVC, or its like for kernels on L¹ distances."""
    if sparse.issparse(vectors):
        vectors = vectors.astype(np.float64)
        variance = vectors.multiply(vectors).mean() - vectors.mean() ** 2
    else:
        variance = vectors.var(dtype=np.float64)
    if variance <= 0:
        return 1.0
    return float(1 / (vectors.shape[1] * variance ** (GAMMA_POWERS[name] / 2)))


def rbf(first: Floats, second: Floats, gamma: float) -> Floats:
    """exp(−γ|x − z|²). With |x|² and 1 appended to each row, one product gives the exponent."""
    centre, scale = second.mean(axis=0), math.sqrt(2 * gamma)
    z = _extended(second, centre, scale, norm_at=-1)
    if -z[:, -1].min() > _LARGEST_EXPANDED_EXPONENT:
        exponent = -gamma * cdist(first, second, "sqeuclidean")
    else:
        # SciPy's BLAS, as in the mappings: taking turns with NumPy's stalls both thread pools.
        exponent = dgemm(1.0, z.T, _extended(first, centre, scale, norm_at=-2).T, trans_a=True).T
    values: Floats = np.exp(exponent, out=exponent)
    return values


def _extended(rows: Floats, centre: Floats, scale: float, norm_at: int) -> Floats:
    scaled = rows - centre
    scaled *= scale
    extended = np.ones((len(rows), rows.shape[1] + 2))
    extended[:, :-2] = scaled
    extended[:, norm_at] = -0.5 * np.einsum("ij,ij->i", scaled, scaled)
    return extended


class NamedKernel(BlackBox):
    """Works in float64 whatever the rows' type: whitening magnifies rounding errors."""

    def __init__(self, name: str, **params: Any) -> None:
        super().__init__(kernel_metrics()[name], **params)

    def _ask(self, first: Rows, second: Rows) -> Floats:
        if self.kernel is rbf_kernel and not (sparse.issparse(first) or sparse.issparse(second)):
            return rbf(first, second.astype(np.float64, copy=False), **self.params)
        # Copies: some kernels sort sparse rows in place, and some refuse read-only arrays.
        first, second = first.astype(np.float64), second.astype(np.float64)
        return self._checked(
            self.kernel(first, second, **self.params), (count(first), count(second))
        )


def check_matrix(matrix: Rows, must_be_square: bool) -> None:
    if not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise ValueError("The precomputed kernel has non-finite values (NaN or infinity)")
    if must_be_square and matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"A precomputed kernel must be a square matrix, not {matrix.shape}")


class PrecomputedKernel(BlackBox):
    """Its rows and landmarks are row and column numbers of a matrix."""

    def __init__(self, matrix: Rows) -> None:
        super().__init__(lambda first, second: matrix[np.ix_(first, second)])
