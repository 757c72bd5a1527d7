"""A basis: the random hypotheses and inputs against which everything else is represented."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.concepts.base import ConceptClass, Points
from faithful_embedding.concepts.matrix import LabelMatrix

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Basis:
    """For a finite class, the distinct points and their counts, so that any M costs the same."""

    hypotheses: Points
    inputs: Points
    hypothesis_counts: Counts | None = None
    input_counts: Counts | None = None

    @classmethod
    def draw(cls, concepts: ConceptClass, size: int, rng: np.random.Generator) -> Self:
        if not isinstance(concepts, LabelMatrix):
            return cls(concepts.sample_hypotheses(size, rng), concepts.sample_inputs(size, rng))
        rows, columns = (rng.multinomial(size, np.full(n, 1 / n)) for n in concepts.matrix.shape)
        return cls.counted(rows, columns)

    @classmethod
    def counted(cls, rows: Counts, columns: Counts) -> Self:
        """From how often each row and each column of a label matrix was drawn."""
        hypotheses, inputs = np.flatnonzero(rows), np.flatnonzero(columns)
        return cls(hypotheses, inputs, rows[hypotheses], columns[inputs])

    @property
    def hypothesis_weights(self) -> Counts:
        return _or_ones(self.hypothesis_counts, len(self.hypotheses))

    @property
    def input_weights(self) -> Counts:
        return _or_ones(self.input_counts, len(self.inputs))

    def transposed(self) -> "Basis":
        return Basis(self.inputs, self.hypotheses, self.input_counts, self.hypothesis_counts)


def _or_ones(counts: Counts | None, length: int) -> Counts:
    return np.ones(length, dtype=np.int64) if counts is None else counts
