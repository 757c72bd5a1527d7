"""The read-out of the paper's Section 5.2."""

import numpy as np

from faithful_embedding.concepts.base import Floats
from faithful_embedding.embedding.hebb import agreements
from faithful_embedding.embedding.readouts.base import Readout
from faithful_embedding.signs.packed import PackedSigns


class Bayes(Readout):
    """Hebb's vote, but each basis hypothesis is weighted by the log-odds that it agrees with h,
    with ½ added to both counts."""

    label = "Bayes weights"
    place = 2
    is_costly = False

    def scores(self, direct: PackedSigns, dual: PackedSigns) -> Floats:
        size, repeats = self.basis.shape[1], self.basis.hypothesis_weights
        scores = np.zeros((len(direct), len(dual)))
        for voters, agreement in agreements(self.concepts, self.basis, direct):
            log_odds = np.log(size + 1.0 + agreement) - np.log(size + 1.0 - agreement)
            scores += (log_odds * repeats[voters]) @ dual.columns(voters).unpack().T
        return scores


READOUT = Bayes
