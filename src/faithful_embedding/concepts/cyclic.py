"""All the cyclic shifts of one pattern: a finite class that looks the same from every point."""

import numpy as np

from faithful_embedding.concepts.base import signs_of
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.signs.packed import Signs

LONGEST = 4096


class Cyclic(LabelMatrix):
    """Each hypothesis is the same pattern of signs round a ring, shifted by some steps."""

    def __init__(self, pattern: str = "+---+-+-++") -> None:
        if not (
            isinstance(pattern, str) and 0 < len(pattern) <= LONGEST and set(pattern) <= set("+-−")
        ):
            raise ValueError(
                f"pattern must be a string of up to {LONGEST:,} + and - signs, not {pattern!r:.60}"
            )
        super().__init__(shifts_of(signs_of(np.array(list(pattern)) == "+")))


def shifts_of(signs: Signs) -> Signs:
    """Row j is the signs moved j steps to the right."""
    return np.array([np.roll(signs, steps) for steps in range(len(signs))])


KIND = Cyclic
