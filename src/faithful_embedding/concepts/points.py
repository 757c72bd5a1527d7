"""Checking that what a caller gives as hypotheses or as inputs can be such."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from faithful_embedding.arrays import Points
from faithful_embedding.concepts.lists import as_objects

Sampler = Callable[[int, np.random.Generator], Any]  # f(n, rng) -> n points
Side = Literal["hypotheses", "inputs"]
_MANY = 256


def checked_like_samples(
    name: str, given: ArrayLike, single: Points, draw: Sampler, needs_finite: bool
) -> Points:
    """A class's own samples show what its points look like. `single` is a sample of one."""
    is_of_objects = single.dtype == object and single.ndim == 1
    if is_of_objects and isinstance(given, list | tuple | np.ndarray) and np.iterable(given):
        return as_objects(given)
    points = _checked_array(name, given)
    if points.size and points.shape[1:] == single.shape[1:] and _is_finite(points):
        return points  # which nothing below would refuse
    many = np.asarray(draw(_MANY, np.random.default_rng(0)))
    if not len(points):
        return many[:0]
    # A class may pad its points to the longest in a sample, and then has no one shape.
    if single.shape[1:] == many.shape[1:] != points.shape[1:]:
        expected = str(("n", *many.shape[1:])).replace("'", "")
        raise ValueError(f"{name} must have shape {expected} for this class, not {points.shape}")
    if _is_finite(many):
        _check_values(name, points, needs_finite)
    return points


def checked_numbers(name: str, given: ArrayLike, count: int) -> Points:
    """The points of a table are the numbers of its rows, or of its columns."""
    points = _checked_array(name, given)
    whole = points.ndim == 1 and points.dtype.kind in "iu"
    if points.size and not (whole and points.min() >= 0 and points.max() < count):
        raise ValueError(f"{name} must be a list of whole numbers from 0 to {count - 1}")
    return points.astype(np.intp, copy=False)


def _is_finite(points: Points) -> bool:
    return points.dtype.kind in "iuf" and bool(np.isfinite(points).all())


def _checked_array(name: str, given: ArrayLike) -> Points:
    points = np.asarray(given)
    if points.ndim == 0:
        raise ValueError(f"{name} must be an array of points, not the single value {given!r}")
    return points


def _check_values(name: str, points: Points, needs_finite: bool) -> None:
    if points.dtype.kind not in "biufO":
        raise ValueError(f"{name} must be real numbers for this class, not {points.dtype}")
    values = points.astype(np.float64, copy=False).reshape(len(points), -1)
    wrong = ~np.isfinite(values) if needs_finite else np.isnan(values)
    if wrong.any():
        row, column = np.argwhere(wrong)[0]
        raise ValueError(f"{name}[{row}] holds {values[row, column]}, which has no label")
