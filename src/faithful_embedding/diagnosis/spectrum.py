"""The singular values s_k of a class's labels, with Σ s_k² = 1, and the bound that they give."""

from dataclasses import dataclass

import numpy as np
import scipy  # which loads each of its parts on first use

from faithful_embedding.arrays import Floats
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.support import Support, weighted_products
from faithful_embedding.concepts.weights import Weights
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.ridge.cholesky import Triangle, gram_triangle
from faithful_embedding.signs.packed import PackedSigns, Signs, pack

#: The theorem on ridge takes the penalty λ = c·N, where N = M + 1. We state it for this c.
PROVED_FACTOR = 4
_DIRECT_SVD_LABELS = 2**20


def proved_penalty(size: int) -> float:
    return PROVED_FACTOR * (size + 1.0)


@dataclass(frozen=True)
class Spectrum:
    values: Floats  # largest first
    pilot_size: int = 0  # the side of the table that estimated them, or 0 where they are exact

    def effective_dimension(self, level: float) -> float:
        """𝒩(t) = Σ s²/(s² + t): about how many s_k² exceed t. Any left off the list count s²/t."""
        squares = self.values**2
        left_off = 1 - squares.sum()
        return float((squares / (squares + level)).sum() + left_off * (left_off > 1e-9) / level)

    def ridge_bound(self, size: float, factor: float = PROVED_FACTOR) -> float:
        """(4 + c)·𝒩(c/N)/N. A pilot shows too few small s_k for a larger N, so it stops there."""
        side = min(size + 1, self.pilot_size or np.inf)
        return (4 + factor) * self.effective_dimension(factor / side) / side


def spectrum_of(concepts: ConceptClass, pilot_size: int, rng: np.random.Generator) -> Spectrum:
    """Exact for a finite class and for one that states it, and otherwise a pilot table's."""
    if (support := concepts.finite_support()) is not None:
        return Spectrum(_of_support(support.wide()))
    if (stated := concepts._singular_values) is not None:
        return Spectrum(stated)
    labels = Basis.draw(concepts, pilot_size, rng).labels(concepts)
    return Spectrum(_from_gram(labels), pilot_size)


def spectrum_of_basis(concepts: ConceptClass, basis: Basis) -> Spectrum:
    """U's own, with each distinct point counted as often as it was drawn."""
    labels = basis.labels(concepts).unpack()
    counts = (side.astype(np.float64) for side in (basis.hypothesis_weights, basis.input_weights))
    return Spectrum(_of_support(Support.of(labels, Weights(*counts)).wide()))


def singular_values(matrix: Signs) -> Floats:
    """Those of a p × q table, over √(pq)."""
    if matrix.size <= _DIRECT_SVD_LABELS:  # keeps the digits of the least ones
        return np.asarray(scipy.linalg.svdvals(matrix.astype(np.float64)) / matrix.size**0.5)
    return _from_gram(pack(matrix if len(matrix) <= matrix.shape[1] else matrix.T))


def _of_support(support: Support) -> Floats:
    """Those of √P·A·√Q, where the diagonal P and Q hold the shares of the rows and the columns."""
    labels, (rows, columns) = support.labels, support.weights.shares
    if support.weights.is_uniform:
        return singular_values(labels)
    if labels.size <= _DIRECT_SVD_LABELS:
        return np.asarray(scipy.linalg.svdvals(np.sqrt(rows)[:, None] * labels * np.sqrt(columns)))
    gram = weighted_products(labels, labels, columns)
    return np.sqrt(_eigenvalues(np.sqrt(rows)[:, None] * gram * np.sqrt(rows)))


def _from_gram(labels: PackedSigns) -> Floats:
    squares = _eigenvalues(gram_triangle(labels, np.float64))
    return np.asarray(np.sqrt(squares / (len(labels) * labels.length)))


def _eigenvalues(gram: Floats | Triangle) -> Floats:
    """Largest first, and 0 where they are rounding."""
    squares = scipy.linalg.eigvalsh(gram, overwrite_a=True, check_finite=False)
    squares[squares < squares[-1] * len(squares) * np.finfo(float).eps] = 0
    return np.asarray(squares[::-1])
