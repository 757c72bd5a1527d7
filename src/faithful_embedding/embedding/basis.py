"""A basis: the random hypotheses and inputs against which everything else is represented."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from faithful_embedding.arrays import Counts, Points
from faithful_embedding.concepts.base import ConceptClass, Tiles, name_of
from faithful_embedding.concepts.matrix import LabelMatrix, weights_of
from faithful_embedding.concepts.options import whole_number
from faithful_embedding.signs.packed import PackedSigns, words_for
from faithful_embedding.signs.spans import spans

Size = int | tuple[int, int]  # M, or the numbers of hypotheses and of inputs

_MOST_LABELS = 2**34  # 2 GB
_MOST_HELD_LABELS = 2**32  # 512 MB
_BLOCK_LABELS = 2**24
_LARGEST_SAMPLED = 10_000_000  # one score at this size takes a day


@dataclass(frozen=True)
class Basis:
    """For a finite class, the distinct points and their counts, so that any M costs the same."""

    hypotheses: Points
    inputs: Points
    hypothesis_counts: Counts | None = None
    input_counts: Counts | None = None
    held_labels: PackedSigns | None = None  # U, where it is kept and not made tile by tile
    # One direct representation with its `hebb.agreements`, where those are kept.
    held_agreements: tuple[PackedSigns, list[tuple[slice, Counts]]] | None = None

    @classmethod
    def draw(cls, concepts: ConceptClass, size: Size, rng: np.random.Generator) -> Self:
        rows, columns = shape = shape_of(size)
        if not isinstance(concepts, LabelMatrix):
            whole_number("the size of a sampled class's basis", max(shape), most=_LARGEST_SAMPLED)
            return cls(concepts.sample_hypotheses(rows, rng), concepts.sample_inputs(columns, rng))
        # Not over the support: a last row of weight 0 changes what a seed draws for the columns.
        return cls.counted(*map(rng.multinomial, shape, weights_of(concepts).shares))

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

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of hypotheses and of inputs, repeats included."""
        return int(self.hypothesis_weights.sum()), int(self.input_weights.sum())

    def labels(self, concepts: ConceptClass) -> PackedSigns:
        """U[j, i] = h_j(x_i), with a row or a column for each distinct point."""
        if self.held_labels is not None:
            return self.held_labels
        if (count := len(self.hypotheses) * len(self.inputs)) > _MOST_LABELS:
            raise ValueError(
                f"U has {len(self.hypotheses):,} × {len(self.inputs):,} labels, which take "
                f"{count / 8e9:,.1f} GB as bits; the limit is {_MOST_LABELS:,} labels"
            )
        words = np.empty((len(self.hypotheses), words_for(len(self.inputs))), np.uint64)
        tile = self.tiles(concepts)
        for rows in spans(len(words), _BLOCK_LABELS // len(self.inputs)):
            words[rows] = tile(rows, slice(None)).words
        return PackedSigns(words, len(self.inputs))

    def tiles(self, concepts: ConceptClass) -> Tiles:
        """Parts of U. Their columns must start on a word."""
        if (held := self.held_labels) is not None:
            return lambda rows, columns: held[rows].columns(columns)
        unchecked = concepts._tiles(self.hypotheses, self.inputs)

        def tile(rows: slice, columns: slice) -> PackedSigns:
            labels = unchecked(rows, columns)
            if len(labels) != len(self.hypotheses[rows]):
                name = name_of(concepts)
                raise ValueError(f"{name} must give a row of labels for each hypothesis")
            return labels

        return tile

    def holding_labels(self, concepts: ConceptClass, most: int = _MOST_HELD_LABELS) -> Self:
        """This basis with U made once for several uses, unless it has over `most` labels."""
        if self.held_labels is not None or len(self.hypotheses) * len(self.inputs) > most:
            return self
        return replace(self, held_labels=self.labels(concepts))

    def transposed(self) -> "Basis":
        return Basis(self.inputs, self.hypotheses, self.input_counts, self.hypothesis_counts)


def shape_of(size: Size) -> tuple[int, int]:
    """Check a size that a user gave. One number stands for both sides."""
    if not (isinstance(size, tuple | list) or np.ndim(size)):
        return whole_number("size", size), whole_number("size", size)
    match list(size):  # type: ignore[arg-type]
        case [rows, columns]:
            return whole_number("size[0]", rows), whole_number("size[1]", columns)
    raise ValueError(f"size must be a whole number or a pair (hypotheses, inputs), not {size!r}")


def _or_ones(counts: Counts | None, length: int) -> Counts:
    return np.ones(length, dtype=np.int64) if counts is None else counts
