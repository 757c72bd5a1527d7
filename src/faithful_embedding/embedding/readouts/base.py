"""What every read-out provides."""

import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.signs.packed import PackedSigns

LARGEST_DENSE = 10_000


class Readout(ABC):
    """One rule, prepared for one basis. Further arguments of `__init__` are its options.

    The first paragraph of a subclass's docstring is its row in the manual.
    """

    #: Its name in a figure's legend.
    label: ClassVar[str]
    #: Its rank in tables and legends. Without one it comes last.
    place: ClassVar[float] = math.inf
    #: If its cost grows as M³, a curve runs it on a few bases only, up to `ridge_size`.
    is_costly: ClassVar[bool] = True
    #: Whether it is drawn even in the figures that show the least.
    is_essential: ClassVar[bool] = False
    #: Whether it is there to be beaten, and so is drawn in grey behind the others.
    is_baseline: ClassVar[bool] = False

    def __init__(self, concepts: ConceptClass, basis: Basis, rng: np.random.Generator) -> None:
        self.concepts, self.basis = concepts, basis

    @abstractmethod
    def scores(self, direct: PackedSigns, dual: PackedSigns) -> NDArray[Any]:
        """Hypotheses × inputs, from a row of `direct` for each h and of `dual` for each x.

        Their columns are the basis's distinct points, each of which counts by its weight there.
        """

    def notes(self) -> dict[str, object]:
        """What it learnt of this basis, as further columns of a class's curve."""
        return {}


def check_dense_size(name: str, rows: int, columns: int) -> None:
    """Refuse a U that is too large to work on as floats, before any work is done for it."""
    if rows * columns > LARGEST_DENSE**2:
        raise ValueError(
            f"U is too large for the read-out {name}: as floats, its {rows:,} × {columns:,} labels "
            f"take {8 * rows * columns / 1e9:,.1f} GB; "
            f"the limit is {LARGEST_DENSE:,} × {LARGEST_DENSE:,}"
        )
