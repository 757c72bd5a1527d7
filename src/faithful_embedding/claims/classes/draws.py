"""The second and third stages: bases with their test sets, and the representations of those."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from faithful_embedding.concepts.base import ConceptClass, Points
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import hebb_mistakes
from faithful_embedding.embedding.representation import direct_representation, dual_representation
from faithful_embedding.files.atomic import replacing
from faithful_embedding.signs.packed import PackedSigns

_TEST_SIDE = 256
_WHOLE_SIDE = 1024
_SMALL_TABLE = 64 * 64


@dataclass(frozen=True)
class Draw:
    """One basis, and the hypotheses and inputs on which it is tested."""

    basis: Basis
    hypotheses: Points
    inputs: Points
    whole: bool  # the test set is all of a finite class, so its error is exact

    @classmethod
    def of(cls, concepts: ConceptClass, size: int, rng: np.random.Generator) -> Self:
        basis = Basis.draw(concepts, size, rng)
        if isinstance(concepts, LabelMatrix) and max(concepts.matrix.shape) <= _WHOLE_SIDE:
            rows, columns = concepts.matrix.shape
            return cls(basis, np.arange(rows), np.arange(columns), whole=True)
        hypotheses = concepts.sample_hypotheses(_TEST_SIDE, rng)
        return cls(basis, hypotheses, concepts.sample_inputs(_TEST_SIDE, rng), whole=False)

    @property
    def size(self) -> int:
        return self.basis.shape[1]

    def hebb_mistakes(self, concepts: ConceptClass) -> NDArray[np.bool_]:
        return hebb_mistakes(concepts, self.basis, self.hypotheses, self.inputs)

    def represent(self, concepts: ConceptClass) -> "Represented":
        direct = direct_representation(concepts, self.hypotheses, self.basis.inputs)
        return Represented(
            self, direct, dual_representation(concepts, self.inputs, self.basis.hypotheses)
        )


@dataclass(frozen=True)
class Represented:
    draw: Draw
    direct: PackedSigns
    dual: PackedSigns

    def transposed(self) -> "Represented":
        draw = self.draw
        flipped = Draw(draw.basis.transposed(), draw.inputs, draw.hypotheses, draw.whole)
        return Represented(flipped, self.dual, self.direct)


def curve_draws(
    concepts: ConceptClass, sizes: Sequence[int], effort: float, rng: np.random.Generator
) -> Iterator[Draw]:
    """Bases for the learning curve. Small ones are cheap and vary most, so there are more."""
    # A small table's error varies most of all from basis to basis, and any M costs it the same.
    small_table = isinstance(concepts, LabelMatrix) and concepts.matrix.size <= _SMALL_TABLE
    fewest, most = (256, 2048) if small_table else (8, 256)
    for size in sorted(sizes):
        for _ in range(max(3, round(effort * np.clip(2**16 / size, fewest, most)))):
            yield Draw.of(concepts, size, rng)


def write_draws(draws: Iterable[Draw], path: str | Path) -> None:
    _write_records(
        (
            vars(draw.basis)
            | {"test_hypotheses": draw.hypotheses, "test_inputs": draw.inputs, "whole": draw.whole}
            for draw in draws
        ),
        path,
    )


def read_draws(path: str | Path) -> Iterator[Draw]:
    for record in _read_records(path):
        tests = record.pop("test_hypotheses"), record.pop("test_inputs")
        whole = bool(record.pop("whole"))
        yield Draw(Basis(**record), *tests, whole)


def write_representations(represented: Iterable[Represented], path: str | Path) -> None:
    _write_records(
        ({"direct": seen.direct.words, "dual": seen.dual.words} for seen in represented), path
    )


def read_represented(draws: str | Path, representations: str | Path) -> Iterator[Represented]:
    for draw, words in zip(read_draws(draws), _read_records(representations), strict=True):
        direct = PackedSigns(words["direct"], len(draw.basis.inputs))
        yield Represented(draw, direct, PackedSigns(words["dual"], len(draw.basis.hypotheses)))


def _write_records(records: Iterable[Mapping[str, Any]], path: str | Path) -> None:
    """One .npz file, whose keys are NUMBER/FIELD. `np.savez` would hold all records in memory."""
    with replacing(path) as scratch, ZipFile(scratch, "w") as archive:
        for number, record in enumerate(records):
            for field, value in record.items():
                if value is not None:
                    with archive.open(f"{number}/{field}.npy", "w", force_zip64=True) as member:
                        np.save(member, value)


def _read_records(path: str | Path) -> Iterator[dict[str, Any]]:
    # The run wrote this file itself, and a user's hypotheses may be Python objects.
    with np.load(path, allow_pickle=True) as arrays:
        fields: dict[str, list[str]] = {}
        for number, field in (key.split("/") for key in arrays.files):
            fields.setdefault(number, []).append(field)
        for number, names in fields.items():
            yield {field: arrays[f"{number}/{field}"] for field in names}
