"""Two ways to read a label from the representations, other than Hebb's."""

import numpy as np

from faithful_embedding.concepts.base import ConceptClass, Floats
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import agreements
from faithful_embedding.embedding.representation import direct_representation, dual_representation
from faithful_embedding.embedding.ridge import Ridge, check_gram_size
from faithful_embedding.signs.packed import PackedSigns

_TUNING_HYPOTHESES = 128


def bayes_scores(cls: ConceptClass, basis: Basis, direct: PackedSigns, dual: PackedSigns) -> Floats:
    """Section 5.2: h_j votes with the log-odds that it agrees with h, adding ½ to each count."""
    size = int(basis.input_weights.sum())
    scores = np.zeros((len(direct), len(dual)))
    for rows, agreement in agreements(cls, basis, direct):
        log_odds = np.log(size + 1.0 + agreement) - np.log(size + 1.0 - agreement)
        scores += (log_odds * basis.hypothesis_weights[rows]) @ dual.columns(rows).unpack().T
    return scores


class RidgeReadout:
    """h·(UᵀU + λI)⁻¹Uᵀ·x: one map for all targets, with λ tuned on hypotheses from the prior."""

    def __init__(self, cls: ConceptClass, basis: Basis, rng: np.random.Generator) -> None:
        check_gram_size(len(basis.inputs), len(basis.hypotheses))
        features = dual_representation(cls, basis.inputs, basis.hypotheses)
        self.ridge = Ridge(features, basis.input_counts, basis.hypothesis_counts)
        # Fresh ones: a basis hypothesis is itself a feature, and so too easy to learn.
        practice = cls.sample_hypotheses(_TUNING_HYPOTHESES, rng)
        targets = direct_representation(cls, practice, basis.inputs).unpack().T
        self.penalty = self.ridge.choose_penalty(targets)

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        return self.ridge.weights(direct.unpack().T, self.penalty).T @ dual.unpack().T
