"""The Hebb score S(h, x) = Σ_i Σ_j h(x_i) h_j(x_i) h_j(x), exactly and without storing U."""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.signs.packed import PackedSigns
from faithful_embedding.signs.product import Integers, packed_product, weighted_product

MAX_SIZE = isqrt(np.iinfo(np.int64).max)
BLOCK_ROWS = 768


def check_size(size: int) -> None:
    """Refuse a basis size M whose scores, up to M², might not fit in int64."""
    if size > MAX_SIZE:
        raise ValueError(
            f"M = {size:,} is too large: scores reach M², which overflows int64 past M = {MAX_SIZE:,}"
        )


def agreements(
    cls: ConceptClass, basis: Basis, direct: PackedSigns
) -> Iterator[tuple[slice, Integers]]:
    """⟨h, h_j⟩ = Σ_i h(x_i) h_j(x_i), a row for each h, for one run of the h_j after another.

    The inputs' multiplicities are applied. The hypotheses' are left to the caller.
    """
    for start in range(0, len(basis.hypotheses), BLOCK_ROWS):
        rows = slice(start, min(start + BLOCK_ROWS, len(basis.hypotheses)))
        u = cls.packed_labels(basis.hypotheses[rows], basis.inputs)
        if basis.input_counts is None:
            yield rows, packed_product(direct, u)
        else:
            yield rows, weighted_product(direct.unpack() * basis.input_counts, u.unpack())


def hebb_scores(
    cls: ConceptClass, basis: Basis, direct: PackedSigns, dual: PackedSigns
) -> Integers:
    """S(h, x) = Σ_j ⟨h, h_j⟩ h_j(x), for each row h of `direct` and each row x of `dual`."""
    scores = np.zeros((len(direct), len(dual)), np.int64)
    for rows, block in agreements(cls, basis, direct):
        if basis.hypothesis_counts is not None:
            block *= basis.hypothesis_counts[rows]
        scores += weighted_product(block, dual.columns(rows).unpack())
    return scores
