"""Exact products with ±1 matrices."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from faithful_embedding.signs.packed import PackedSigns, Signs, pack

Integers = NDArray[np.int64]


def sign_product(a: ArrayLike, b: ArrayLike) -> Integers:
    """The exact `a @ b.T` of two ±1 matrices, as int64."""
    return packed_product(pack(a), pack(b))


def packed_product(a: PackedSigns, b: PackedSigns) -> Integers:
    """The exact `a @ b.T` of two packed matrices."""
    if a.length != b.length:
        raise ValueError(f"the rows differ in length: {a.length} and {b.length}")
    return (a.unpack().astype(np.float32) @ b.unpack().astype(np.float32).T).astype(np.int64)


def weighted_product(weights: Integers, signs: Signs) -> Integers:
    """The exact `weights @ signs.T`."""
    if np.abs(weights).sum(axis=1, dtype=float).max(initial=0) < 2**53:
        return (weights.astype(float) @ signs.astype(float).T).astype(np.int64)
    return weights @ signs.astype(np.int64).T
