"""What every concept class provides."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.signs.packed import PackedSigns, Signs, pack, words_for
from faithful_embedding.signs.threads import spans

Points = NDArray[Any]  # hypotheses or inputs, one for each index of axis 0
Floats = NDArray[np.float64]

_PIECE_COLUMNS, _PIECE_LABELS = 2048, 2**18
_METRIC = ("metric_variance", "hypothesis_distances", "input_distances", "extreme_hypotheses")
_VOIDED_BY = {
    "sample_hypotheses": _METRIC,
    "sample_inputs": _METRIC,
    "labels": (*_METRIC, "packed_labels", "vc_dimensions"),
}


class ConceptClass(ABC):
    """Hypotheses with their prior, inputs with their distribution, and the labels between them.

    A subclass needs the three abstract methods. The rest is optional, and is estimated if absent.
    """

    #: The VC dimensions of the hypotheses and of the inputs, or upper bounds on them.
    vc_dimensions: tuple[int, int] | None = None
    #: False where `vc_dimensions` are only upper bounds.
    vc_is_exact: bool = True
    #: σ, where it is known. A minimum over a sample can only overestimate it.
    metric_variance: float | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # What a parent knew of its own labels and distributions is void once they are replaced.
        for method, voided in _VOIDED_BY.items():
            for member in voided if method in vars(cls) else ():
                if member not in vars(cls):
                    setattr(cls, member, vars(ConceptClass)[member])

    @abstractmethod
    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        """Draw n hypotheses from the prior, using no randomness but `rng`."""

    @abstractmethod
    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        """Draw n inputs, using no randomness but `rng`."""

    @abstractmethod
    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        """h(x) as int8 ±1, with a row for each hypothesis and a column for each input."""

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        """`labels`, packed. An override must agree with it to the bit."""
        # In pieces, so that the temporaries of `labels` stay small at any M.
        words = np.empty((len(hypotheses), words_for(len(inputs))), np.uint64)
        for columns in spans(len(inputs), _PIECE_COLUMNS):
            for rows in spans(len(hypotheses), _PIECE_LABELS // (columns.stop - columns.start)):
                labels = self.labels(hypotheses[rows], inputs[columns])
                shape = (rows.stop - rows.start, columns.stop - columns.start)
                if np.shape(labels) != shape:
                    raise ValueError(
                        f"{type(self).__name__}.labels must return shape {shape} here, "
                        f"not {np.shape(labels)}"
                    )
                words[rows, words_for(columns.start) : words_for(columns.stop)] = pack(labels).words
        return PackedSigns(words, len(inputs))

    def hypothesis_distances(self, first: Points, second: Points) -> Floats | None:
        """The exact d(h, h′) for every pair, or None where no formula is known."""
        return None

    def input_distances(self, first: Points, second: Points) -> Floats | None:
        """The exact d(x, x′) for every pair, or None where no formula is known."""
        return None

    def extreme_hypotheses(self) -> Points | None:
        """Hypotheses near which the variance of distances is least, if a sample may miss them."""
        return None


def whole_number(name: str, value: object, least: int = 1, most: int | None = None) -> int:
    """Check a size that a user gave."""
    if not isinstance(value, bool) and isinstance(value, int | np.integer):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    allowed = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")


def signs_of(positive: NDArray[np.bool_]) -> Signs:
    return positive.view(np.int8) * np.int8(2) - np.int8(1)
