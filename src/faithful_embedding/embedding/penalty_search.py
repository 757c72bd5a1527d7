"""Tuning ridge's penalty on a large basis, with a few Cholesky factors and no eigenvectors.

The leave-one-out error has one flat minimum in λ. So a walk downhill, from the best penalty of a
small part of the basis, finds what trying every penalty would.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
import scipy  # which loads each of its parts on first use

from faithful_embedding.embedding.cholesky import (
    CholeskyRidge,
    Triangle,
    factor_in_place,
    gram_triangle,
    precision_for,
)
from faithful_embedding.embedding.ridge import RELATIVE_PENALTIES, Ridge
from faithful_embedding.signs.packed import PackedSigns, Signs

#: Up to this side, one eigendecomposition for all penalties is as cheap. It is whole words.
SMALL_SIDE = 384
_DIRECT_SIDE = 128
Loss = tuple[float, float]  # the share of mistakes, and the mean squared error to break a tie


def walk_downhill(loss: Callable[[int], Loss], start: int) -> int:
    """The place in `RELATIVE_PENALTIES`, near `start`, that neither neighbour beats."""
    known, best = cache(loss), start
    for step in (-1, 1):
        while 0 <= best + step < len(RELATIVE_PENALTIES) and known(best + step) < known(best):
            best += step
    return best


def shifted_factor(gram: Triangle, columns: int, penalty: float) -> Triangle:
    """The factor of G + λI, in as few bits as will do. G is left as it is."""
    dtype = precision_for(len(gram), len(gram) * columns, penalty)
    return factor_in_place(gram.astype(dtype, order="F"), penalty)


def inverse_diagonal(factor: Triangle) -> np.ndarray:
    """The diagonal of (L Lᵀ)⁻¹: the squared lengths of the columns of L⁻¹."""
    return _squared_lengths(_inverted(factor))


def _inverted(factor: Triangle) -> Triangle:
    """L⁻¹, with zeros above it. By halves, as products run twice as fast as LAPACK's inversion."""
    if len(factor) <= _DIRECT_SIDE:
        invert = scipy.linalg.get_lapack_funcs("trtri", [factor])
        return np.asarray(np.tril(invert(factor, lower=True)[0]))
    half, times = len(factor) // 2, scipy.linalg.get_blas_funcs("trmm", [factor])
    first, second = _inverted(factor[:half, :half]), _inverted(factor[half:, half:])
    below = times(-1, first, factor[half:, :half], side=True, lower=True)
    inverse = np.zeros_like(factor, order="F")
    inverse[:half, :half], inverse[half:, half:] = first, second
    inverse[half:, :half] = times(1, second, below, lower=True, overwrite_b=True)
    return inverse


def _squared_lengths(inverse: Triangle) -> np.ndarray:
    return np.asarray(np.vecdot(inverse.T, inverse.T), np.float64)


def _left_out_misses(factor: Triangle, targets: Signs) -> np.ndarray:
    """Each target less its prediction from the other rows."""
    inverse, times = _inverted(factor), scipy.linalg.get_blas_funcs("trmm", [factor])
    solved = times(1, inverse, times(1, inverse, targets, lower=True), lower=True, trans_a=True)
    return np.asarray(solved / _squared_lengths(inverse)[:, None])


def tuned_ridge(features: PackedSigns, targets: Signs) -> tuple[CholeskyRidge, float]:
    """The ridge with the fewest leave-one-out mistakes on `targets`, and its penalty."""
    gram, penalties = gram_triangle(features, np.float64), RELATIVE_PENALTIES * features.length
    best: list[tuple[Loss, Triangle, float]] = []  # only the best factor so far is kept

    def loss(place: int) -> Loss:
        factor = shifted_factor(gram, features.length, penalties[place])
        misses = _left_out_misses(factor, targets)
        errors = float(np.mean(misses * targets >= 1)), float(np.mean(misses**2))
        if not best or errors < best[0][0]:
            best[:] = [(errors, factor, float(penalties[place]))]
        return errors

    corner = Ridge(features[:SMALL_SIDE].columns(slice(SMALL_SIDE)))
    guess = corner.choose_penalty(targets[:SMALL_SIDE])
    walk_downhill(loss, int(np.searchsorted(corner.penalties, guess)))
    _, factor, penalty = best[0]
    return CholeskyRidge(features, factor), penalty
