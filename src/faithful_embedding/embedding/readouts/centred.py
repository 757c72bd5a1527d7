"""The Hebb rule without the bias of the labels."""

import numpy as np

from faithful_embedding.concepts.base import ConceptClass, Floats
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.readouts.base import Readout, check_dense_size
from faithful_embedding.signs.packed import PackedSigns

_ROUNDING = 1e-48  # Σ s⁴ of a matrix that is 0 but for rounding is far below this


class Centred(Readout):
    """The means of the two representations, less U's mean, plus Hebb's score on labels from which
    the row and column means are removed. That score is scaled to fit the centred U best."""

    label = "centred Hebb"
    place = 4

    def __init__(self, concepts: ConceptClass, basis: Basis, rng: np.random.Generator) -> None:
        super().__init__(concepts, basis, rng)
        check_dense_size("centred", len(basis.hypotheses), len(basis.inputs))
        self._row_shares = basis.hypothesis_weights / basis.shape[0]
        self._column_shares = basis.input_weights / basis.shape[1]
        labels = basis.labels(concepts).unpack().astype(np.float64)
        self._row_means = labels @ self._column_shares
        self._column_means = self._row_shares @ labels
        self._mean = self._row_shares @ self._row_means
        labels -= self._row_means[:, None]
        labels -= self._column_means - self._mean
        # So that a product with it is a mean over the basis.
        labels *= np.sqrt(self._row_shares)[:, None]
        labels *= np.sqrt(self._column_shares)
        self._centred = labels
        self._scale = _best_scale(labels)

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        rows, columns = direct.unpack(), dual.unpack()
        row_means, column_means = rows @ self._column_shares, columns @ self._row_shares
        # Their own means need no removing: the centred U sends a constant to 0.
        centred_rows = (rows - self._column_means) * np.sqrt(self._column_shares)
        centred_columns = (columns - self._row_means) * np.sqrt(self._row_shares)
        hebb = centred_rows @ self._centred.T @ centred_columns.T
        return np.asarray(np.add.outer(row_means, column_means) - self._mean + self._scale * hebb)


def _best_scale(matrix: Floats) -> float:
    """The τ that brings τ·A AᵀA nearest to A: Σ s⁴/Σ s⁶, over A's singular values s."""
    wide = matrix if len(matrix) <= matrix.shape[1] else matrix.T
    gram = wide @ wide.T
    fourth, sixth = np.vdot(gram, gram), np.vdot(gram, gram @ gram.T)
    return float(fourth / sixth) if fourth > _ROUNDING else 0.0


READOUT = Centred
