"""Margins of separators through the origin, and the slides' witness."""

import numpy as np
from scipy.linalg import pinvh
from scipy.optimize import nnls

from faithful_embedding.concepts.base import Floats

_NEGLIGIBLE = 1e-12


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


def best_margin(features: Floats, labels: Floats) -> float:
    return float(margins(features, labels, widest_separator(features, labels)).min())


def witness_weights(gram: Floats, heights: Floats) -> Floats:
    """α = G⁺·(w·Φ(zᵢ))ᵢ, so that Σ αᵢΦ(zᵢ) is the projection of w on the landmarks' span."""
    return np.asarray(pinvh(gram, rtol=_NEGLIGIBLE) @ heights)


def kept_margin(point_margins: Floats, masses: Floats, epsilon: float) -> float:
    """The largest margin that all but a mass ε of the points reach."""
    order = np.argsort(point_margins)
    return float(point_margins[order][np.searchsorted(masses[order].cumsum(), epsilon, "right")])
