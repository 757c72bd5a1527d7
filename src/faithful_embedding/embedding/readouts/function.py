"""A user's function as a read-out."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from faithful_embedding.arrays import Counts, Floats
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.readouts.base import Readout, check_dense_size
from faithful_embedding.signs.packed import PackedSigns, Signs

ReadoutFunction = Callable[..., Any]  # f(U, direct, dual, **options) -> hypotheses × inputs


def name_of(function: ReadoutFunction) -> str:
    return getattr(function, "__name__", None) or repr(function)


class FunctionReadout(Readout):
    """The function sees every repeat of a point, and float64, since int8 products overflow."""

    def __init__(
        self,
        concepts: ConceptClass,
        basis: Basis,
        function: ReadoutFunction,
        options: Mapping[str, object],
    ) -> None:
        self.concepts, self.basis = concepts, basis
        self._function, self._options, self._name = function, options, name_of(function)
        check_dense_size(self._name, *basis.shape)

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        rows, columns = self.basis.hypothesis_counts, self.basis.input_counts
        arguments = (
            _repeated(_repeated(self.basis.labels(self.concepts).unpack(), rows, 0), columns, 1),
            _repeated(direct.unpack(), columns, 1),
            _repeated(dual.unpack(), rows, 1),
        )
        try:
            answer = self._function(
                *(signs.astype(np.float64) for signs in arguments), **self._options
            )
        except Exception as error:
            error.add_note(f"It was raised by the read-out {self._name}.")
            raise
        return self._checked(answer, (len(direct), len(dual)))

    def _checked(self, answer: object, shape: tuple[int, int]) -> Floats:
        scores = np.asarray(answer)
        if scores.dtype.kind not in "iuf":
            given = type(answer).__name__ if scores.dtype == object else scores.dtype
            problem = f"must return real numbers, whose signs are the labels, not {given}"
        elif scores.shape != shape:
            problem = f"must return shape {shape}, hypotheses × inputs, not {scores.shape}"
        elif np.isnan(scores).any():
            problem = f"returned NaN for {np.isnan(scores).sum():,} of {scores.size:,} pairs"
        else:
            return scores.astype(np.float64, copy=False)
        raise ValueError(f"the read-out {self._name} {problem}")


def _repeated(signs: Signs, counts: Counts | None, axis: int) -> Signs:
    return signs if counts is None else signs.repeat(counts, axis)
