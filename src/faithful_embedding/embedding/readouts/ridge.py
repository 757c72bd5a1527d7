"""The read-out that replaces U by its regularised inverse."""

import math
from numbers import Real

import numpy as np

from faithful_embedding.concepts.base import ConceptClass, Floats
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.cholesky import CholeskyRidge, check_side
from faithful_embedding.embedding.penalty_search import SMALL_SIDE, tuned_ridge
from faithful_embedding.embedding.readouts.base import Readout
from faithful_embedding.embedding.representation import direct_representation
from faithful_embedding.embedding.ridge import Ridge, check_gram_size
from faithful_embedding.embedding.spectrum import stable_rank
from faithful_embedding.signs.packed import PackedSigns

_TUNING_HYPOTHESES = 128


class RidgeReadout(Readout):
    """Ridge regression, `direct @ inv(U.T @ U + λI) @ U.T @ dual.T`: one map for all targets. The
    option `penalty` is λ. Without it, λ is tuned on hypotheses from the prior."""

    label = "ridge"
    place = 3
    is_essential = True

    # It has one of the two: a factor for its own penalty, or else `ridge`, the whole spectrum.
    _factored: CholeskyRidge | None = None
    _is_transposed = False

    def __init__(
        self,
        concepts: ConceptClass,
        basis: Basis,
        rng: np.random.Generator,
        penalty: float | None = None,
    ) -> None:
        super().__init__(concepts, basis, rng)
        if penalty is None:
            self._tune(rng)
        elif isinstance(penalty, Real) and 0 < float(penalty) < math.inf:
            self._factor(float(penalty))
        else:
            raise ValueError(f"penalty must be a finite number above 0, not {penalty!r}")

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        if self._factored is None:
            return self.ridge.weights(direct.unpack().T, self.penalty).T @ dual.unpack().T
        if self._is_transposed:
            return self._factored.scores(dual, direct).T
        return self._factored.scores(direct, dual)

    def notes(self) -> dict[str, object]:
        return {
            "relative_penalty": self.penalty / self.basis.shape[0],
            "stable_rank": stable_rank(self.concepts, self.basis),
        }

    def _factor(self, penalty: float) -> None:
        """(UᵀU + λI)⁻¹Uᵀ is also Uᵀ(U Uᵀ + λI)⁻¹, so the smaller Gram matrix will do."""
        basis, self.penalty = self.basis, penalty
        check_side(min(len(basis.hypotheses), len(basis.inputs)), math.prod(basis.shape), penalty)
        labels, counts = basis.labels(self.concepts), (basis.hypothesis_counts, basis.input_counts)
        self._is_transposed = len(basis.hypotheses) < len(basis.inputs)
        if self._is_transposed:
            self._factored = CholeskyRidge.fit(labels, penalty, *counts)
        else:
            self._factored = CholeskyRidge.fit(labels.transposed(), penalty, *counts[::-1])

    def _tune(self, rng: np.random.Generator) -> None:
        concepts, basis = self.concepts, self.basis
        check_gram_size(len(basis.inputs), len(basis.hypotheses), "; a given penalty= needs less")
        features = basis.labels(concepts).transposed()
        # Fresh ones: a basis hypothesis is itself a feature, and so too easy to learn.
        practice = concepts.sample_hypotheses(_TUNING_HYPOTHESES, rng)
        targets = direct_representation(concepts, practice, basis.inputs).unpack().T
        if basis.input_counts is None and SMALL_SIDE < len(features) <= features.length:
            self._factored, self.penalty = tuned_ridge(features, targets)
        else:
            self.ridge = Ridge(features, basis.input_counts, basis.hypothesis_counts)
            self.penalty = self.ridge.choose_penalty(targets)


READOUT = RidgeReadout
