"""Upper bounds on VC dimensions, from counting labellings."""

import itertools
import math
from collections.abc import Callable


def most_shattered(labellings: Callable[[int], int]) -> int:
    """The last m before `labellings(m)`, a bound on the labellings of m points, falls below 2^m."""
    return next(m for m in itertools.count(1) if labellings(m) < 2**m) - 1


def cells(planes: int, dim: int) -> int:
    """Schläfli's bound on the cells that planes through the origin cut R^dim into."""
    return 2 * sum(math.comb(planes - 1, i) for i in range(dim))
