"""The read-out that replaces U by its regularised inverse."""

import numpy as np

from faithful_embedding.concepts.base import ConceptClass, Floats
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.readouts.base import Readout
from faithful_embedding.embedding.representation import direct_representation
from faithful_embedding.embedding.ridge import Ridge, check_gram_size
from faithful_embedding.signs.packed import PackedSigns

_TUNING_HYPOTHESES = 128
_SINGULAR_VALUES = 256


class RidgeReadout(Readout):
    """Ridge regression, `direct @ inv(U.T @ U + λI) @ U.T @ dual.T`: one map for all targets. The
    penalty λ is tuned on hypotheses from the prior."""

    label = "ridge"
    place = 3
    is_essential = True

    def __init__(self, concepts: ConceptClass, basis: Basis, rng: np.random.Generator) -> None:
        super().__init__(concepts, basis, rng)
        check_gram_size(len(basis.inputs), len(basis.hypotheses))
        features = basis.labels(concepts).transposed()
        self.ridge = Ridge(features, basis.input_counts, basis.hypothesis_counts)
        # Fresh ones: a basis hypothesis is itself a feature, and so too easy to learn.
        practice = concepts.sample_hypotheses(_TUNING_HYPOTHESES, rng)
        targets = direct_representation(concepts, practice, basis.inputs).unpack().T
        self.penalty = self.ridge.choose_penalty(targets)

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        return self.ridge.weights(direct.unpack().T, self.penalty).T @ dual.unpack().T

    def notes(self) -> dict[str, object]:
        size = self.basis.shape[1]
        squares = self.ridge.eigenvalues[::-1] / size  # of U/√M's singular values
        return {
            "relative_penalty": self.penalty / size,
            "stable_rank": squares.sum() / squares[0],
            "singular_values": np.sqrt(squares[:_SINGULAR_VALUES]),
        }


READOUT = RidgeReadout
