"""A class's metric structure, which needs no basis."""

import numpy as np
import pandas as pd

from faithful_embedding.concepts.base import ConceptClass, Floats, Points
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.distances import Metric

REFERENCE_SIZE = 8192


def sides(concepts: ConceptClass) -> dict[str, ConceptClass]:
    return {"hypotheses": concepts, "inputs": Transposed(concepts)}


def angle(hamming: Floats) -> Floats:
    """The distance between two ±1 vectors as half-spaces, under the uniform measure."""
    return np.asarray(np.arccos(1 - 2 * hamming) / np.pi)


def shrinking_balls(concepts: ConceptClass, rng: np.random.Generator) -> pd.DataFrame:
    """The variance of the distances from a centre, within ever smaller balls around it."""
    rows = []
    for name, side in sides(concepts).items():
        metric = Metric(side, REFERENCE_SIZE, rng)
        centres, others = _centres_and_others(concepts, name, rng)
        distances = metric(centres, others)
        # The centre with the closest neighbour shows the smallest ball that has any mass.
        nearest = np.sort(distances[distances.min(axis=1).argmin()])
        for count in np.unique(np.geomspace(1, len(nearest), 24).round().astype(int)):
            radius = nearest[count - 1]
            inside = nearest[nearest <= radius]
            # An estimated radius is raised to its upper limit, the root of (r − r̂)² = 3²·r/n.
            reach = 6 * metric.noise
            largest = (reach / 2 + (reach**2 / 4 + radius) ** 0.5) ** 2
            rows.append(
                (name, len(inside) / len(nearest), len(inside), radius, largest, inside.var())
            )
    columns = ["side", "mass", "points", "radius", "radius_high", "variance"]
    return pd.DataFrame(rows, columns=columns).drop_duplicates()


def _centres_and_others(
    concepts: ConceptClass, side: str, rng: np.random.Generator
) -> tuple[Points, Points]:
    if isinstance(concepts, LabelMatrix):
        everything = np.arange(concepts.matrix.shape[side == "inputs"])
        return rng.choice(everything, 1), everything
    view = sides(concepts)[side]
    return view.sample_hypotheses(1024, rng), view.sample_hypotheses(8192, rng)
