"""A class's metric structure, which needs no basis."""

import numpy as np
import pandas as pd

from faithful_embedding.claims.classes.draws import Draw, Represented
from faithful_embedding.concepts.base import ConceptClass, Floats, Points
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.distances import Metric
from faithful_embedding.embedding.hebb import agreements
from faithful_embedding.signs.spans import spans

REFERENCE_SIZE = 8192
_BLOCK_COLUMNS = 4096


def sides(concepts: ConceptClass) -> dict[str, ConceptClass]:
    return {"hypotheses": concepts, "inputs": Transposed(concepts)}


def angle(hamming: Floats) -> Floats:
    """The distance between two ±1 vectors as half-spaces, under the uniform measure."""
    return np.asarray(np.arccos(1 - 2 * hamming) / np.pi)


def angle_changes(concepts: ConceptClass, seen: Represented) -> Floats:
    """For each two test hypotheses, how far U moves the angle between them, in units of π."""
    basis, direct = seen.draw.basis, seen.direct
    signs = direct.unpack()
    before, after = np.zeros((2, len(direct), len(direct)))
    for columns in spans(direct.length, _BLOCK_COLUMNS):
        part = signs[:, columns].astype(np.float64)
        before += (part * basis.input_weights[columns]) @ part.T
    for voters, block in agreements(concepts, basis, direct):  # the entries of U·h
        mapped = block.astype(np.float64)
        after += (mapped * basis.hypothesis_weights[voters]) @ mapped.T
    return np.abs(_angles(after) - _angles(before))


def limiting_angle_changes(concepts: LabelMatrix, hypotheses: Points) -> Floats:
    """`angle_changes` as M grows without bound: on the basis that has each point once."""
    rows, columns = concepts.matrix.shape
    basis = Basis(np.arange(rows), np.arange(columns))
    draw = Draw(basis, hypotheses, basis.inputs[:1], whole=False)
    return angle_changes(concepts, draw.represent(concepts))


def _angles(gram: Floats) -> Floats:
    """Between vectors with these dot products. One of length 0 is at right angles to all."""
    lengths = np.sqrt(gram.diagonal().clip(min=1))  # the entries are whole numbers
    return angle((1 - (gram / np.outer(lengths, lengths)).clip(-1, 1)) / 2)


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
