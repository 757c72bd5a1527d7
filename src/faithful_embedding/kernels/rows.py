"""Rows of any kind, in the container that they came in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import _safe_indexing  # documented, despite its name

Rows = Any  # a list, array, sparse matrix, Series or DataFrame, indexed on axis 0
Indices = NDArray[np.intp]


def count(rows: Rows) -> int:
    return int(rows.shape[0]) if hasattr(rows, "shape") else len(rows)


def take(rows: Rows, which: Indices | slice) -> Rows:
    """Some rows, numbered from 0 again, so that a kernel may index them by position."""
    if isinstance(rows, np.ndarray):  # spares each chunk the search for a container's type
        return rows[which]
    taken = _safe_indexing(rows, which)
    return taken.reset_index(drop=True) if hasattr(taken, "reset_index") else taken


def one_by_one(rows: Rows) -> list[Any]:
    """Each row as an object. Iterating over a DataFrame would give its columns."""
    if isinstance(rows, list | tuple | np.ndarray):
        return list(rows)
    return [_safe_indexing(rows, index) for index in range(count(rows))]


def is_float32(rows: Rows) -> bool:
    """Whether the rows hold single-precision numbers and nothing else."""
    dtypes = [rows.dtype] if hasattr(rows, "dtype") else getattr(rows, "dtypes", [None])
    return all(str(dtype).lower() == "float32" for dtype in dtypes)
