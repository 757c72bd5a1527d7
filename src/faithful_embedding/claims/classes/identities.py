"""Verdicts on the identities, which must hold as integers on every basis."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from faithful_embedding.claims.classes.draws import Represented
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.verdict import Verdict, decide
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.hebb import hebb_scores
from faithful_embedding.embedding.representation import dual_representation

_SIDE = 6


def equation_9(name: str, cls: ConceptClass, draws: Sequence[Represented]) -> Verdict:
    gaps = []
    for seen in map(_a_few_pairs, draws):
        basis, draw = seen.draw.basis, seen.draw
        direct_form = hebb_scores(cls, basis, seen.direct, seen.dual)
        dual_form = hebb_scores(Transposed(cls), basis.transposed(), seen.dual, seen.direct).T
        # The double sum starts from the class's labels, not from the stored representations.
        double_sum = np.einsum(
            "hi,ji,jx->hx",
            cls.labels(draw.hypotheses, basis.inputs) * basis.input_weights,
            cls.labels(basis.hypotheses, basis.inputs),
            cls.labels(basis.hypotheses, draw.inputs) * basis.hypothesis_weights[:, None],
        )
        gaps += [np.abs(form - double_sum).max() for form in (direct_form, dual_form)]
    detail = f"The largest difference between the three forms, as integers, {_on(draws)}."
    return decide("tt.equation-9", name, Evidence.exact(max(gaps)), "<=", 0, detail)


def lemma_8_average(name: str, cls: ConceptClass, draws: Sequence[Represented]) -> Verdict:
    """Under a basis's own measures, E_x μ = 4·E ρ² is Σ_i h(x_i)·S(h, x_i) = Σ_j ⟨h, h_j⟩²."""
    gaps = []
    for seen in map(_a_few_pairs, draws):
        basis = seen.draw.basis
        labels = cls.labels(seen.draw.hypotheses, basis.inputs) * basis.input_weights
        own_inputs = dual_representation(cls, basis.inputs, basis.hypotheses)
        scores = hebb_scores(cls, basis, seen.direct, own_inputs)
        products = labels @ cls.labels(basis.hypotheses, basis.inputs).T
        # Python's integers, as the sums reach M³.
        left = (labels.astype(object) * scores).sum(axis=1)
        right = products.astype(object) ** 2 @ basis.hypothesis_weights
        gaps.append(np.abs(left - right).max())
    detail = (
        "The largest difference between the two sides, as integers, with each basis taken as the "
        f"pair of distributions, {_on(draws)}."
    )
    return decide("tt.lemma-8-average", name, Evidence.exact(max(gaps)), "<=", 0, detail)


def _a_few_pairs(seen: Represented) -> Represented:
    draw = seen.draw
    few = replace(draw, hypotheses=draw.hypotheses[-_SIDE:], inputs=draw.inputs[-_SIDE:])
    return Represented(few, seen.direct[-_SIDE:], seen.dual[-_SIDE:])


def _on(draws: Sequence[Represented]) -> str:
    return "on bases of size " + ", ".join(f"{seen.draw.size:,}" for seen in draws)
