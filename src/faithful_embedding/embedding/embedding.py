"""The embedding as a user sees it."""

from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from faithful_embedding.concepts.base import ConceptClass, Points, whole_number
from faithful_embedding.concepts.contract import check_contract
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import check_size, hebb_scores
from faithful_embedding.embedding.readouts import RidgeReadout, bayes_scores
from faithful_embedding.embedding.representation import direct_representation, dual_representation
from faithful_embedding.signs.packed import Signs

_READOUTS = ("hebb", "bayes", "ridge")


class Embedding:
    """Represents a hypothesis by its labels on the basis inputs, and an input by its labels under
    the basis hypotheses (Tishby and Troyansky, "Approximate Faithful Embedding in Learning")."""

    def __init__(
        self, cls: ConceptClass, basis_hypotheses: ArrayLike, basis_inputs: ArrayLike
    ) -> None:
        self._cls = cls
        self.basis_hypotheses = self._points(basis_hypotheses, "basis_hypotheses", axis=0)
        self.basis_inputs = self._points(basis_inputs, "basis_inputs", axis=1)
        sides = (self.basis_hypotheses, self.basis_inputs)
        if not all(map(len, sides)):
            raise ValueError("a basis needs at least one hypothesis and one input")
        check_size(max(map(len, sides)))
        finite = isinstance(cls, LabelMatrix)
        self._basis = Basis.counted(*map(np.bincount, sides)) if finite else Basis(*sides)

    @classmethod
    def draw(embedding, cls: ConceptClass, size: int, seed: int | None = 0) -> Self:
        """An embedding on `size` random hypotheses and `size` random inputs."""
        check_size(whole_number("size", size))
        check_contract(cls)
        # A child stream, so that test points drawn with the same seed are not the basis itself.
        rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(1997,)))
        drawn = embedding.__new__(embedding)
        drawn._cls, drawn._basis = cls, Basis.draw(cls, size, rng)
        return drawn

    # A drawn basis of a finite class is kept as counts, and is spelt out only if asked for.
    @cached_property
    def basis_hypotheses(self) -> Points:
        return np.repeat(self._basis.hypotheses, self._basis.hypothesis_weights, axis=0)

    @cached_property
    def basis_inputs(self) -> Points:
        return np.repeat(self._basis.inputs, self._basis.input_weights, axis=0)

    def direct(self, hypotheses: ArrayLike) -> Signs:
        """A row of ±1 for each hypothesis: its labels on the basis inputs."""
        points = self._points(hypotheses, "hypotheses", axis=0)
        return direct_representation(self._cls, points, self.basis_inputs).unpack()

    def dual(self, inputs: ArrayLike) -> Signs:
        """A row of ±1 for each input: its labels under the basis hypotheses."""
        points = self._points(inputs, "inputs", axis=1)
        return dual_representation(self._cls, points, self.basis_hypotheses).unpack()

    def scores(
        self,
        hypotheses: ArrayLike,
        inputs: ArrayLike,
        readout: Literal["hebb", "bayes", "ridge"] = "hebb",
    ) -> NDArray[Any]:
        """Hypotheses × inputs, whose signs are the predicted labels. Hebb's are exact int64."""
        if readout not in _READOUTS:
            raise ValueError(f"readout must be one of {', '.join(_READOUTS)}, not {readout!r}")
        cls, basis = self._cls, self._basis
        ridge = self._ridge if readout == "ridge" else None  # first, to refuse a large M at once
        direct = direct_representation(cls, self._points(hypotheses, "hypotheses", 0), basis.inputs)
        dual = dual_representation(cls, self._points(inputs, "inputs", 1), basis.hypotheses)
        if ridge is not None:
            return ridge.scores(direct, dual)
        return (hebb_scores if readout == "hebb" else bayes_scores)(cls, basis, direct, dual)

    @cached_property
    def _ridge(self) -> RidgeReadout:
        rng = np.random.default_rng(np.random.SeedSequence(0, spawn_key=(1998,)))
        return RidgeReadout(self._cls, self._basis, rng)

    def _points(self, given: ArrayLike, name: str, axis: int) -> Points:
        points = np.asarray(given)
        if points.ndim == 0:
            raise ValueError(f"{name} must be an array of points, not the single value {given!r}")
        if not isinstance(self._cls, LabelMatrix):
            return points
        count = self._cls.matrix.shape[axis]
        whole = points.ndim == 1 and points.dtype.kind in "iu"
        if points.size and not (whole and points.min() >= 0 and points.max() < count):
            raise ValueError(f"{name} must be a list of whole numbers from 0 to {count - 1}")
        return points.astype(np.intp, copy=False)
