"""Predicting the rest of a row of a label matrix from the labels that it has.

The complete rows are the basis hypotheses and the row's given columns the basis inputs, as in
Eq. 9. A gap is a 0 among the ±1.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from faithful_embedding.concepts.base import Floats
from faithful_embedding.embedding.cholesky import factor_in_place, solve_with
from faithful_embedding.embedding.hebb import hebb_weights
from faithful_embedding.embedding.ridge import (
    LARGEST_GRAM,
    RELATIVE_PENALTIES,
    Ridge,
)
from faithful_embedding.signs.packed import Signs, pack
from faithful_embedding.signs.product import packed_product
from faithful_embedding.signs.spans import spans

Mask = NDArray[np.bool_]
FOLDS = 5
_PATTERNS_PER_FOLD = 8
_PATTERNS_PER_PENALTY = 3
_TARGETS_PER_PENALTY = 200
_TEST_CELLS = 2**20  # for each pattern in each fold
_BLOCK_ENTRIES = 2**22


@dataclass(frozen=True)
class ExpectedErrors:
    """Shares of wrong labels, when complete rows are held out and given the other rows' gaps."""

    ridge: float
    hebb: float
    majority: float


def complete(signs: Signs, rng: np.random.Generator) -> Signs:
    """`signs` with every gap filled by the ridge read-out, learnt from the complete rows."""
    known, incomplete = _split(signs)
    rows, filled = signs[incomplete], signs.copy()
    filled[incomplete] = np.where(rows == 0, _Readout(known, rows, rng).ridge(rows), rows)
    return filled


def expected_errors(signs: Signs, rng: np.random.Generator) -> ExpectedErrors:
    """Cross-validate `complete`, its choice of penalty included. `signs` must have a gap."""
    known, incomplete = _split(signs)
    folds = np.array_split(rng.permutation(len(known)), min(FOLDS, len(known)))
    donors = np.resize(rng.permutation(incomplete), (len(folds), _PATTERNS_PER_FOLD))
    most_rows = int(np.clip(_TEST_CELLS // signs.shape[1], 10, 500))
    mistakes, cells = np.zeros(3), 0
    for held_out, rows_with_gaps in zip(folds, donors, strict=True):
        tested = held_out[:most_rows]
        truth = np.tile(known[tested], (_PATTERNS_PER_FOLD, 1))
        gaps = np.repeat(signs[rows_with_gaps] == 0, len(tested), axis=0)
        rows = np.where(gaps, np.int8(0), truth)
        readout = _Readout(np.delete(known, held_out, axis=0), rows, rng)
        guesses = readout.ridge(rows), readout.hebb(rows), readout.majority
        mistakes += [np.count_nonzero((guess != truth) & gaps) for guess in guesses]
        cells += int(gaps.sum())
    return ExpectedErrors(*(mistakes / cells).tolist())


def _split(signs: Signs) -> tuple[Signs, NDArray[np.intp]]:
    whole = np.asarray(signs.all(axis=1))
    if whole.sum() < 2:
        raise ValueError(f"at least 2 complete rows are needed to learn from, not {whole.sum()}")
    return signs[whole], np.flatnonzero(~whole)


def _with_constant(signs: Signs) -> Signs:
    """An input that every row labels +1, so that a row with few labels leans to the majority."""
    return np.insert(signs, signs.shape[1], 1, axis=1)


def _patterns(rows: Signs) -> list[tuple[Mask, list[int]]]:
    """Each distinct set of given columns, with the rows that have it."""
    groups = defaultdict(list)
    for number, row in enumerate(rows):
        groups[np.packbits(row != 0).tobytes()].append(number)
    return [(rows[members[0]] != 0, members) for members in groups.values()]


def _magnitude(seen: Mask) -> int:
    return int(seen.sum()).bit_length()


def _choose_penalties(known: Signs, rows: Signs, rng: np.random.Generator) -> dict[int, float]:
    """A relative penalty for the patterns of each magnitude, by leave-one-out on a few of them."""
    alike = defaultdict(list)
    for seen, _ in _patterns(rows):
        alike[_magnitude(seen)].append(seen)

    def squared_errors(seen: Mask) -> Floats:
        # Steadier than a count of mistakes when the gaps are few.
        targets = known[:, rng.permutation(np.flatnonzero(~seen))[:_TARGETS_PER_PENALTY]]
        return np.asarray(Ridge(pack(_features(known, seen))).leave_one_out(targets)[1].sum(axis=1))

    return {
        magnitude: RELATIVE_PENALTIES[
            np.sum([squared_errors(seen) for seen in some[:_PATTERNS_PER_PENALTY]], axis=0).argmin()
        ]
        for magnitude, some in alike.items()
    }


def _features(signs: Signs, seen: Mask) -> Signs:
    return _with_constant(signs.compress(seen, axis=1))


class _Readout:
    """Predicts every column of rows with gaps. Its penalties suit the gaps of `rows`.

    With more complete rows than columns it works from the columns' Gram matrix, so that a pattern
    of gaps costs the same however many rows there are. Otherwise the complete rows vote.
    """

    def __init__(self, known: Signs, rows: Signs, rng: np.random.Generator) -> None:
        self._known = known
        self.majority: Signs = np.where(known.sum(axis=0) >= 0, 1, -1).astype(np.int8)
        self._penalties = _choose_penalties(known, rows, rng)
        self._gram = None
        if known.shape[1] <= min(len(known), LARGEST_GRAM):
            columns = pack(_with_constant(known).T)
            self._gram = packed_product(columns, columns).astype(np.float64)

    def hebb(self, rows: Signs) -> Signs:
        """The sign of x XᵀY, where X and Y are the complete rows' given and other columns."""
        if self._gram is not None:  # Eq. 9's dual form, where the columns vote
            return self._decide(rows @ self._gram[:-1, :-1])
        return self._vote(hebb_weights(pack(self._known), rows.T).T.astype(np.float64))

    def ridge(self, rows: Signs) -> Signs:
        """The sign of x (XᵀX + λ)⁻¹ XᵀY."""
        if self._gram is None:
            # Equally, (XXᵀ + λ)⁻¹ X xᵀ weighs the complete rows.
            weights = np.empty((len(rows), len(self._known)))
            for seen, members, given, penalty in self._problems(rows):
                transposed = Ridge(pack(_features(self._known, seen).T))
                weights[members] = transposed.weights(given.T, penalty).T
            return self._vote(weights)
        predicted = np.empty_like(rows)
        for seen, members, given, penalty in self._problems(rows):
            cross = self._gram[np.append(seen, True)]
            factor = factor_in_place(cross[:, np.append(seen, True)], penalty)
            shrunk = solve_with(factor, given.T)
            predicted[members] = self._decide(shrunk.T @ cross[:, :-1])
        return predicted

    def _problems(self, rows: Signs) -> Iterator[tuple[Mask, list[int], Signs, float]]:
        for seen, members in tqdm(_patterns(rows), "Patterns", delay=2, leave=False, disable=None):
            given = _features(rows[members], seen)
            yield seen, members, given, self._penalties[_magnitude(seen)] * given.shape[1]

    def _blocks(self) -> Iterator[tuple[slice, Floats]]:
        for part in spans(self._known.shape[1], _BLOCK_ENTRIES // len(self._known)):
            yield part, self._known[:, part].astype(np.float64)

    def _vote(self, weights: Floats) -> Signs:
        return np.hstack([self._decide(weights @ block, part) for part, block in self._blocks()])

    def _decide(self, scores: Floats, columns: slice = slice(None)) -> Signs:
        return np.where(scores == 0, self.majority[columns], np.sign(scores)).astype(np.int8)
