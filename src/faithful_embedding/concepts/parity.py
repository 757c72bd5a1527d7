"""Parity functions."""

import numpy as np

from faithful_embedding.concepts.base import signs_of
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.options import whole_number


class Parity(LabelMatrix):
    """h(x) = +1 where h and x share an even number of bits. Both are uniform."""

    def __init__(self, bits: int = 4) -> None:
        words = np.arange(2 ** whole_number("bits", bits, most=12))
        super().__init__(signs_of(np.bitwise_count(words[:, None] & words) % 2 == 0))
        self.vc_dimensions = (bits, bits)


KIND = Parity
