"""Parameters that the estimators share."""

from collections.abc import Collection
from numbers import Integral

import numpy as np
from sklearn.utils import check_random_state, check_scalar

Seed = int | np.random.RandomState | np.random.Generator | None
#: For scikit-learn's validation: float32 stays, and all else becomes float64.
FLOATS = [np.float64, np.float32]


def generator(random_state: Seed) -> np.random.Generator:
    if isinstance(random_state, np.random.Generator):
        return random_state
    return np.random.default_rng(check_random_state(random_state).randint(2**31, size=4))


def check_size(name: str, value: object) -> int:
    """As Python's own integer, since NumPy's narrow ones overflow in arithmetic."""
    return int(check_scalar(value, name, Integral, min_val=1))


def check_choice(name: str, value: object, choices: Collection[object], other: str = "") -> None:
    if value not in list(choices):
        listed = ", ".join(map(repr, choices)) + (f", or {other}" if other else "")
        raise ValueError(f"{name} must be one of {listed}; got {value!r}")
