"""Monotone conjunctions."""

import numpy as np

from faithful_embedding.concepts.base import signs_of
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.options import whole_number


class Conjunctions(LabelMatrix):
    """h(x) = +1 where x has every bit that h has. Both are uniform words of `bits` bits."""

    def __init__(self, bits: int = 4) -> None:
        words = np.arange(2 ** whole_number("bits", bits, most=12))
        super().__init__(signs_of(words[:, None] & ~words == 0))
        self.vc_dimensions = (bits, bits)


KIND = Conjunctions
