"""Distances between hypotheses (Definition 2). For inputs, pass the transposed class."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from faithful_embedding.arrays import Floats, Points
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import agreements
from faithful_embedding.embedding.representation import direct_representation
from faithful_embedding.signs.packed import PackedSigns
from faithful_embedding.signs.spans import spans

_TILE_SIDE = 256  # so that a formula's temporaries stay in the cache


class Metric:
    """d(h, h′) by the class's formula or, where it has none, on a sample of reference inputs."""

    def __init__(
        self, concepts: ConceptClass, reference_size: int, rng: np.random.Generator
    ) -> None:
        self._concepts = concepts
        probe = concepts.sample_hypotheses(1, rng)
        self.is_exact = concepts.hypothesis_distances(probe, probe) is not None
        self._reference = concepts.sample_inputs(1 if self.is_exact else reference_size, rng)
        #: A bound on the standard error of one distance.
        self.noise: float = 0.0 if self.is_exact else 0.5 / reference_size**0.5

    def __call__(self, first: Points, second: Points) -> Floats:
        return self.from_points(first)(second)

    def from_points(self, first: Points) -> Callable[[Points], Floats]:
        """The distances from `first`, which is labelled once for any number of calls."""
        if self.is_exact:
            return partial(self._by_formula, first)
        return partial(self._sampled, direct_representation(self._concepts, first, self._reference))

    def _by_formula(self, first: Points, second: Points) -> Floats:
        turned = np.empty((len(second), len(first)))  # laid out as the sampled ones are
        for rows, columns in product(*(spans(side, _TILE_SIDE) for side in turned.shape)):
            turned[rows, columns] = self._concepts.hypothesis_distances(
                second[rows], first[columns]
            )
        return turned.T

    def _sampled(self, direct: PackedSigns, second: Points) -> Floats:
        distances = np.empty((len(direct), len(second)), order="F")  # as the blocks come
        for columns, block in agreements(self._concepts, Basis(second, self._reference), direct):
            np.divide(direct.length - block, 2 * direct.length, out=distances[:, columns])
        return distances
