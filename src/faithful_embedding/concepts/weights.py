"""How much each row and each column of a table counts."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from faithful_embedding.arrays import Floats

_LARGEST_WHOLE = 2**32


def checked_weights(name: str, given: ArrayLike, count: int) -> Floats:
    weights = np.asarray(given)
    if weights.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be numbers, not {given!r:.60}")
    if weights.shape != (count,):
        raise ValueError(f"{name} must be a list of {count:,} numbers, not shape {weights.shape}")
    if (wrong := ~np.isfinite(weights) | (weights < 0)).any():
        place = wrong.argmax()
        raise ValueError(f"{name} must be finite and 0 or more, but [{place}] is {weights[place]}")
    if not weights.any():
        raise ValueError(f"{name} must not all be 0")
    return weights.astype(np.float64)


@dataclass(frozen=True, eq=False)
class Weights:
    """Not scaled to sum to 1, since whole numbers keep every sum exact."""

    rows: Floats
    columns: Floats

    @classmethod
    def of(
        cls, shape: tuple[int, ...], rows: Floats | None = None, columns: Floats | None = None
    ) -> Self:
        """A side that is given no weights is uniform."""
        return cls(_scaled(rows, shape[0]), _scaled(columns, shape[1]))

    @property
    def total(self) -> float:
        return float(self.rows.sum() * self.columns.sum())

    @property
    def shares(self) -> tuple[Floats, Floats]:
        return self.rows / self.rows.sum(), self.columns / self.columns.sum()

    @property
    def is_uniform(self) -> bool:
        return bool((self.rows == 1).all() and (self.columns == 1).all())

    @property
    def rounding(self) -> float:
        """How far rounding can move a weighted mean of signs."""
        if self.total < 2**53 and not (np.any(self.rows % 1) or np.any(self.columns % 1)):
            return 0.0
        return (len(self.rows) + len(self.columns)) * float(np.finfo(np.float64).eps)

    def mean(self, table: NDArray[Any]) -> Any:
        """Of a table's entries, or of each table's in a stack."""
        return np.asarray(table, np.float64) @ self.columns @ self.rows / self.total

    def transposed(self) -> "Weights":
        return Weights(self.columns, self.rows)


def draw_places(weights: Floats, size: int | tuple[int, ...], rng: np.random.Generator) -> Any:
    """Positions in `weights`, each as likely as its weight."""
    if (weights == weights[0]).all():
        return rng.integers(len(weights), size=size)
    return rng.choice(len(weights), size, p=weights / weights.sum())


def _scaled(weights: Floats | None, count: int) -> Floats:
    if weights is None:
        return np.ones(count)
    positive = weights[weights > 0]
    if np.any(positive % 1) or positive.max() > _LARGEST_WHOLE or np.ptp(positive) == 0:
        return np.asarray(weights / positive.max())
    return weights
