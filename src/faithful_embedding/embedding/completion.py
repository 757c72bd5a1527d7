"""Predicting the rest of a row of a label matrix from the labels that it has.

The complete rows are the basis hypotheses and the row's given columns the basis inputs, as in
Eq. 9. A gap is a 0 among the ±1.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from tqdm import tqdm

from faithful_embedding.concepts.base import Floats
from faithful_embedding.embedding.ridge import LARGEST_GRAM, RELATIVE_PENALTIES, Ridge
from faithful_embedding.signs.packed import Signs, pack
from faithful_embedding.signs.product import packed_product

Mask = NDArray[np.bool_]
FOLDS = 5
_PATTERNS_PER_FOLD = 8
_PATTERNS_PER_PENALTY = 3
_SAMPLE = 200  # of held-out rows, and of targets in the choice of a penalty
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
    groups = defaultdict(list)
    for row in incomplete:
        groups[np.packbits(signs[row] != 0).tobytes()].append(row)
    patterns = [signs[rows[0]] != 0 for rows in groups.values()]
    readout, filled = _Readout(known, patterns, rng), signs.copy()
    progress = tqdm(groups.values(), "Patterns of gaps", delay=2, leave=False, disable=None)
    for rows, seen in zip(progress, patterns, strict=True):
        filled[np.ix_(rows, ~seen)] = readout.ridge(signs[rows], seen)
    return filled


def expected_errors(signs: Signs, rng: np.random.Generator) -> ExpectedErrors:
    """Cross-validate `complete`, its choice of penalty included. `signs` must have a gap."""
    known, incomplete = _split(signs)
    folds = np.array_split(rng.permutation(len(known)), min(FOLDS, len(known)))
    donors = np.resize(rng.permutation(incomplete), (len(folds), _PATTERNS_PER_FOLD))
    mistakes, cells = np.zeros(3), 0
    for held_out, rows_with_gaps in zip(folds, donors, strict=True):
        patterns, repeats = np.unique(signs[rows_with_gaps] != 0, axis=0, return_counts=True)
        readout = _Readout(np.delete(known, held_out, axis=0), list(patterns), rng)
        rows = known[held_out[:_SAMPLE]]
        for seen, weight in zip(patterns, repeats, strict=True):
            truth = rows[:, ~seen]
            guesses = readout.ridge(rows, seen), readout.hebb(rows, seen), readout.majority[~seen]
            mistakes += [weight * np.count_nonzero(guess != truth) for guess in guesses]
            cells += weight * truth.size
    return ExpectedErrors(*(mistakes / cells).tolist())


def _split(signs: Signs) -> tuple[Signs, NDArray[np.intp]]:
    whole = np.asarray(signs.all(axis=1))
    if whole.sum() < 2:
        raise ValueError(f"at least 2 complete rows are needed to learn from, not {whole.sum()}")
    return signs[whole], np.flatnonzero(~whole)


def _with_constant(signs: Signs) -> Signs:
    """An input that every row labels +1, so that a row with few labels leans to the majority."""
    return np.insert(signs, signs.shape[1], 1, axis=1)


class _Readout:
    """Predicts the columns of `rows` outside `seen`, from those inside it alone."""

    def __init__(self, known: Signs, patterns: list[Mask], rng: np.random.Generator) -> None:
        self._known = known
        self.majority: Signs = np.where(known.sum(axis=0) >= 0, 1, -1).astype(np.int8)
        self._penalties = dict(self._choose_penalties(patterns, rng))
        self._gram = None
        if known.shape[1] <= min(len(known), LARGEST_GRAM):
            columns = pack(_with_constant(known).T)
            self._gram = packed_product(columns, columns).astype(np.float64)

    def hebb(self, rows: Signs, seen: Mask) -> Signs:
        if not seen.any():
            return np.tile(self.majority, (len(rows), 1))
        agreements = packed_product(pack(rows[:, seen]), pack(self._known[:, seen]))
        return self._decide(self._vote(agreements, seen), seen)

    def ridge(self, rows: Signs, seen: Mask) -> Signs:
        """The sign of x (XᵀX + λ)⁻¹ XᵀY, where X and Y are the seen and the other columns."""
        given = _with_constant(rows[:, seen])
        penalty = self._penalties[_magnitude(seen)] * given.shape[1]
        if self._gram is None:
            # Equally (XXᵀ + λ)⁻¹ X xᵀ weighs the complete rows, at a cost that Y's width is not in.
            transposed = Ridge(pack(self._features(seen).T))
            return self._decide(self._vote(transposed.weights(given.T, penalty).T, seen), seen)
        # With many rows, XᵀX and XᵀY are cut from one Gram matrix, whatever the pattern.
        inside = np.append(seen, True)
        gram = self._gram[np.ix_(inside, inside)] + penalty * np.eye(given.shape[1])
        shrunk = solve(gram, given.T.astype(np.float64), assume_a="pos")
        return self._decide(shrunk.T @ self._gram[np.ix_(inside, ~inside)], seen)

    def _features(self, seen: Mask) -> Signs:
        return _with_constant(self._known.compress(seen, axis=1))

    def _choose_penalties(
        self, patterns: list[Mask], rng: np.random.Generator
    ) -> Iterator[tuple[int, float]]:
        """A penalty for the patterns of each magnitude, by leave-one-out on a few of them."""
        alike = defaultdict(list)
        for seen in patterns:
            alike[_magnitude(seen)].append(seen)
        for magnitude, members in alike.items():
            squares = np.zeros(len(RELATIVE_PENALTIES))
            for seen in members[:_PATTERNS_PER_PENALTY]:
                targets = self._known[:, rng.permutation(np.flatnonzero(~seen))[:_SAMPLE]]
                # Squared error is steadier than a count of mistakes when the gaps are few.
                squares += Ridge(pack(self._features(seen))).leave_one_out(targets)[1].sum(axis=1)
            yield magnitude, float(RELATIVE_PENALTIES[squares.argmin()])

    def _vote(self, row_weights: NDArray[Any], seen: Mask) -> Floats:
        gaps = np.flatnonzero(~seen)
        blocks = np.array_split(gaps, 1 + len(gaps) * len(self._known) // _BLOCK_ENTRIES)
        columns = (self._known.take(block, axis=1).astype(np.float64) for block in blocks)
        return np.hstack([row_weights @ block for block in columns])

    def _decide(self, scores: Floats, seen: Mask) -> Signs:
        return np.where(scores == 0, self.majority[~seen], np.sign(scores)).astype(np.int8)


def _magnitude(seen: Mask) -> int:
    return int(seen.sum()).bit_length()
