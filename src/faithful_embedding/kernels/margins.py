"""Margins of separators through the origin."""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.optimize import nnls

from faithful_embedding.arrays import Floats

_NEGLIGIBLE = 1e-12
_MOST_VALUES = 25_000_000


def unit_rows(features: Floats) -> Floats:
    """Scale each row to length 1. A row that is zero but for rounding stays zero."""
    lengths = np.linalg.norm(features, axis=1, keepdims=True)
    return features / np.where(lengths > _NEGLIGIBLE * lengths.max(), lengths, np.inf)


def margins(features: Floats, labels: Floats, separator: Floats) -> Floats:
    """y·w·F(x)/(|w||F(x)|) for each row; 0 where either vector is zero."""
    direction: Floats = unit_rows(separator[None])[0]
    return labels * (unit_rows(features) @ direction)


def widest_separator(features: Floats, labels: Floats) -> Floats:
    """The hard-margin SVM with no intercept, as a unit vector; zero if nothing separates the rows.

    It points at the nearest point of the signed rows' convex hull, which is a non-negative least
    squares problem (Lawson and Hanson's least-distance programming).
    """
    signed = labels[:, None] * unit_rows(features)
    system = np.vstack([signed.T, np.ones(len(signed))])
    weights, _ = nnls(system, np.append(np.zeros(signed.shape[1]), 1), maxiter=30 * len(signed))
    direction: Floats = unit_rows((weights @ signed)[None])[0]
    return direction if (signed @ direction).min() > 0 else np.zeros_like(direction)


def best_margin(features: ArrayLike, y: ArrayLike) -> float:
    """Find the widest margin by which a plane through the origin separates two classes.

    This is the slides' margin: the largest, over w, of the least y·w·F/(‖w‖‖F‖) among the rows F.

    Parameters
    ----------
    features : array-like or sparse matrix
        A row for each example, with at most 25,000,000 values in all.
    y : array-like
        The class of each row. There may be two, with any names.

    Returns
    -------
    float
        From 0 to 1. It is 0 if no such plane separates the classes.

    Examples
    --------
    >>> round(fe.best_margin([[3, 4], [3, -4]], ["spam", "ham"]), 6)
    0.8
    """
    from sklearn.utils import check_X_y  # slow to import, and needed only here

    rows, classes = check_X_y(features, y, accept_sparse=True, dtype=np.float64)
    if (values := math.prod(rows.shape)) > _MOST_VALUES:
        raise ValueError(f"features has {values:,} values; the limit is {_MOST_VALUES:,}")
    names, codes = np.unique(classes, return_inverse=True)
    if len(names) > 2:
        raise ValueError(
            f"a margin lies between two classes, but y has {len(names):,}; "
            "for one against the rest, pass y == that one"
        )
    rows, labels = rows.toarray() if sparse.issparse(rows) else rows, 2.0 * codes - 1
    least = float(margins(rows, labels, widest_separator(rows, labels)).min())
    return abs(round(least, 12))  # the later digits are noise, and so is the sign of a 0
