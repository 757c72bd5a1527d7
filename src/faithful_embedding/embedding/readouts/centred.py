"""The Hebb rule without the bias of the labels."""

import numpy as np

from faithful_embedding.arrays import Counts, Floats
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import agreements, weighted_vote
from faithful_embedding.embedding.readouts.base import Readout, check_dense_size
from faithful_embedding.signs.packed import PackedSigns
from faithful_embedding.signs.product import packed_product, signed_sums

_ROUNDING = 1e-48  # Σ s⁴ of a matrix that is 0 but for rounding is far below this
_TIE = 1e-12  # a score of 0, which small bases often give, comes out below this
_SMALL_SIDE = 128


class Centred(Readout):
    """The means of the two representations, less U's mean, plus Hebb's score on labels from which
    the row and column means are removed. That score is scaled to fit the centred U best."""

    label = "centred Hebb"
    place = 4

    def __init__(self, concepts: ConceptClass, basis: Basis, rng: np.random.Generator) -> None:
        check_dense_size("centred", len(basis.hypotheses), len(basis.inputs))
        super().__init__(concepts, basis.holding_labels(concepts), rng)
        signs, rows, columns = self.basis.labels(concepts), *self._weights
        self._row_means = _means(signs, columns)
        self._column_means = _means(signs.transposed(), rows)
        self._mean = self._row_means @ rows / rows.sum()
        self._usual_agreements = _means(signs, columns, self._column_means)
        self._scale = _best_scale(self._gram(signs))

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        """Hebb's vote, with centred weights, so that the centred U is never made."""
        rows, columns = self._weights
        excess = _means(direct, columns) - self._mean
        # Each hypothesis's mean weight over the voters, which centring removes.
        level = _means(direct, columns, self._column_means) - self._mean * excess
        level -= self._usual_agreements @ rows / rows.sum()
        scores = np.add.outer(_means(dual, rows), excess).T
        for voters, agreement in agreements(self.concepts, self.basis, direct):
            weights = agreement.T / columns.sum() - level
            weights -= self._usual_agreements[voters, None]
            weights -= np.outer(self._row_means[voters], excess)
            weights *= self._scale / rows.sum()
            scores += weighted_vote(self.basis, voters, weights.T, dual)
            scores -= ((rows * self._row_means)[voters] @ weights)[:, None]
        scores[np.abs(scores) < _TIE] = 0
        return np.asarray(scores)

    @property
    def _weights(self) -> tuple[Counts, Counts]:
        return self.basis.hypothesis_weights, self.basis.input_weights

    def _gram(self, signs: PackedSigns) -> Floats:
        """Of the centred U, scaled so that a product is a mean. The smaller side's will do."""
        is_tall = len(signs) > signs.length
        if self.basis.hypothesis_counts is None and self.basis.input_counts is None:
            return _centred_gram(signs.transposed() if is_tall else signs)
        rows, columns = (np.sqrt(weights / weights.sum()) for weights in self._weights)
        labels = signs.unpack() - self._row_means[:, None]
        labels -= self._column_means - self._mean
        labels *= rows[:, None]
        labels *= columns
        return np.asarray(labels.T @ labels if is_tall else labels @ labels.T)


def _means(signs: PackedSigns, weights: Counts, factors: Floats | float = 1.0) -> Floats:
    """Each row's weighted mean, with its signs multiplied by `factors`."""
    terms = np.multiply(weights, factors, dtype=np.float64)
    return np.asarray(signed_sums(signs, terms[:, None])[:, 0] / weights.sum())


def _centred_gram(signs: PackedSigns) -> Floats:
    """A Aᵀ for the centred and scaled A of plain signs, in integers up to the last division."""
    rows, columns = len(signs), signs.length
    sums = signs.unpack().sum(axis=1, dtype=np.int64)
    gram = packed_product(signs, signs)
    gram *= columns
    gram -= np.outer(sums, sums)
    for axis in (0, 1):
        totals = gram.sum(axis, keepdims=True)
        gram *= rows
        gram -= totals
    return np.asarray(gram / float(rows**3 * columns**2))


def _best_scale(gram: Floats) -> float:
    """The τ that brings τ·A AᵀA nearest to A: Σ s⁴/Σ s⁶, over A's singular values s."""
    fourth = float(np.vdot(gram, gram))
    return fourth / _trace_of_cube(gram) if fourth > _ROUNDING else 0.0


def _trace_of_cube(symmetric: Floats) -> float:
    """By halves, as [[P, B], [Bᵀ, Q]]: a third of the work of squaring it."""
    if len(symmetric) <= _SMALL_SIDE:
        return float(np.vdot(symmetric, symmetric @ symmetric))
    half = len(symmetric) // 2
    p, b, q = symmetric[:half, :half], symmetric[:half, half:], symmetric[half:, half:]
    mixed = np.vdot(p, b @ b.T) + np.vdot(q, b.T @ b)
    return _trace_of_cube(p) + _trace_of_cube(q) + 3 * float(mixed)


READOUT = Centred
