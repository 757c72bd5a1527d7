"""One pass over a class that finds its VC dimensions, metric variance, margins and floor."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from faithful_embedding.concepts.base import ConceptClass, Floats, Points
from faithful_embedding.concepts.contract import check_contract
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.distances import Metric
from faithful_embedding.embedding.evidence import Evidence, Status
from faithful_embedding.embedding.hebb import hebb_scores
from faithful_embedding.embedding.margins import Margins
from faithful_embedding.embedding.representation import direct_representation, dual_representation
from faithful_embedding.embedding.vc import Dimensions, vc_dimensions
from faithful_embedding.signs.packed import Signs, pack
from faithful_embedding.signs.product import packed_product
from faithful_embedding.signs.spans import spans

PILOT_SIZE, LARGEST_PILOT = 16_384, 1_000_000
_TABLE_SIDE = 1280
_OTHERS = 8192
_FLOOR_SLACK = 0.02  # so that a pilot's bad luck does not refuse a true statement
_BLOCK_ENTRIES = 2**22
_ROUNDING = 1e-15


@dataclass(frozen=True)
class Survey:
    shape: tuple[int, int] | None  # of a finite class
    dimensions: Dimensions
    stated_variance: float | None
    hypothesis_variance: Evidence  # the least over h of Var d(h, ·)
    input_variance: Evidence  # the least over x of Var d(x, ·)
    floor: Evidence  # Pr[μ < 0]
    ties: float  # Pr[μ = 0] where the floor is exact. Otherwise 0, for none seen: ask `tied`
    margins: Margins

    @property
    def variance_status(self) -> Status:
        """A sample speaks for the points that it missed only if the VC dimensions are finite."""
        unbounded = not self.variance.is_exact and self.dimensions.status == "lower estimate"
        return "unresolved" if unbounded else self.variance.status

    @property
    def tied(self) -> Evidence:
        """Pr[μ = 0]. A sample gives no estimate of it, only an upper limit."""
        if self.floor.is_exact:
            return Evidence.exact(self.ties)
        return Evidence(math.nan, 0.0, self.margins.share_tied())

    @property
    def limiting_error(self) -> Evidence:
        return limiting_error_of(self.floor, self.ties)

    @property
    def variance(self) -> Evidence:
        """σ."""
        if self.stated_variance is not None:
            return Evidence.exact(self.stated_variance)
        return Evidence.smallest(self.hypothesis_variance, self.input_variance)


def limiting_error_of(floor: Evidence, ties: float) -> Evidence:
    """Pr[μ < 0] + ½·Pr[μ = 0]. A sampled floor's upper limit has any ties in it already."""
    return Evidence(*(part + ties / 2 for part in floor))


def survey(
    concepts: ConceptClass, rng: np.random.Generator, pilot_size: int = PILOT_SIZE
) -> Survey:
    check_contract(concepts)
    dimensions = vc_dimensions(concepts, rng)
    if isinstance(concepts, LabelMatrix):
        return _survey_matrix(concepts.matrix, dimensions, rng)
    return _survey_by_sampling(concepts, dimensions, rng, pilot_size)


def _survey_matrix(matrix: Signs, dimensions: Dimensions, rng: np.random.Generator) -> Survey:
    """Exactly, from μ = A ∘ (A AᵀA)/(pq). Every sum is an integer that float64 holds."""
    labels, gram = _wide_with_gram(matrix)
    p, q = labels.shape
    whole = p * q <= _TABLE_SIDE**2
    kept_rows = np.arange(p) if whole else rng.integers(p, size=_TABLE_SIDE)
    kept_columns = np.arange(q) if whole else np.sort(rng.integers(q, size=_TABLE_SIDE))

    negative = zero = 0
    row_sums, column_means, column_squares, kept = labels.sum(axis=1), [], [], []
    for columns, block, cubed in _cubed_blocks(labels, gram):
        negative += int((cubed < 0).sum())
        zero += int((cubed == 0).sum())
        column_means.append(row_sums @ block / (p * q))
        column_squares.append(cubed.sum(axis=0) / (p * p * q))  # Lemma 8 on average, for inputs
        here = kept_columns[(kept_columns >= columns.start) & (kept_columns < columns.stop)]
        kept.append(cubed[np.ix_(kept_rows, here - columns.start)] / (p * q))

    a, b = (gram**2).mean(axis=1) / q**2, np.concatenate(column_squares)
    over_rows = _least_variance(a, gram.mean(axis=1) / q)
    over_columns = _least_variance(b, np.concatenate(column_means))
    values, a, b = np.hstack(kept), a[kept_rows], b[kept_columns]
    if p != len(matrix):
        over_rows, over_columns, values, a, b = over_columns, over_rows, values.T, b, a
    floor = Evidence.exact(negative / (p * q))
    margins = Margins(values, a, b, pilot_size=0, whole=whole)
    shape = (len(matrix), matrix.shape[1])
    return Survey(shape, dimensions, None, over_rows, over_columns, floor, zero / (p * q), margins)


def exact_share_below(matrix: Signs, threshold: float) -> Evidence:
    """Pr[μ < threshold] over every pair of a finite class."""
    limit = threshold * matrix.size * (1 - 1e-13)  # so that equality does not count by rounding
    below = sum(int((cubed < limit).sum()) for *_, cubed in _cubed_blocks(*_wide_with_gram(matrix)))
    return Evidence.exact(below / matrix.size)


def _wide_with_gram(matrix: Signs) -> tuple[Signs, Floats]:
    labels = matrix.T if matrix.shape[0] > matrix.shape[1] else matrix
    packed = pack(labels)
    return labels, packed_product(packed, packed).astype(np.float64)


def _cubed_blocks(labels: Signs, gram: Floats) -> Iterator[tuple[slice, Floats, Floats]]:
    """Runs of columns, with their part of A and of A ∘ (A AᵀA)."""
    for columns in spans(labels.shape[1], max(1, _BLOCK_ENTRIES // len(labels))):
        block = labels[:, columns].astype(np.float64)
        yield columns, block, block * (gram @ block)


def _survey_by_sampling(
    concepts: ConceptClass, dimensions: Dimensions, rng: np.random.Generator, pilot_size: int
) -> Survey:
    """From one large pilot basis, scored on a table of random pairs."""
    basis = Basis.draw(concepts, pilot_size, rng)
    side = _table_side(pilot_size)
    hypotheses, inputs = concepts.sample_hypotheses(side, rng), concepts.sample_inputs(side, rng)
    direct = direct_representation(concepts, hypotheses, basis.inputs)
    dual = dual_representation(concepts, inputs, basis.hypotheses)
    values = (
        concepts.labels(hypotheses, inputs)
        * hebb_scores(concepts, basis, direct, dual)
        / pilot_size**2
    )
    over_hypotheses, a = distance_spread(concepts, hypotheses, rng, pilot_size)
    over_inputs, b = distance_spread(Transposed(concepts), inputs, rng, pilot_size)
    margins = Margins(values, a, b, pilot_size)
    floor = _stated_or_seen(concepts, margins.share_below(0))
    stated, seen = concepts.metric_variance, min(over_hypotheses.high, over_inputs.high)
    if stated is not None and stated > 1.1 * seen:
        raise ValueError(
            f"{type(concepts).__name__}.metric_variance is {stated:.3g}, but a point's distances "
            f"have variance below {seen:.3g}; correct it, or set it to None"
        )
    return Survey(None, dimensions, stated, over_hypotheses, over_inputs, floor, 0.0, margins)


def _table_side(pilot_size: int) -> int:
    """The table's own noise falls with the pilot's, or a larger pilot would tell no more."""
    if pilot_size < PILOT_SIZE / 4:
        return max(256, round(_TABLE_SIDE * math.sqrt(4 * pilot_size / PILOT_SIZE)))
    return round(_TABLE_SIDE * min(max(pilot_size / PILOT_SIZE, 1), 3))


def _stated_or_seen(concepts: ConceptClass, seen: Evidence) -> Evidence:
    stated = concepts.hebb_floor
    if stated is None:
        return seen
    if not seen.low - _FLOOR_SLACK <= stated <= seen.high + _FLOOR_SLACK:
        raise ValueError(
            f"{type(concepts).__name__}.hebb_floor is {stated:.3g}, but the pilot puts the floor "
            f"between {seen.low:.3g} and {seen.high:.3g}; correct it, or set it to None"
        )
    return Evidence.exact(stated)


def distance_spread(
    concepts: ConceptClass, centres: Points, rng: np.random.Generator, reference_size: int
) -> tuple[Evidence, Floats]:
    """The least variance of the distances from a centre, and 4·E ρ² at each centre."""
    metric = Metric(concepts, reference_size, rng)
    extremes = concepts.extreme_hypotheses()
    candidates = centres if extremes is None else np.concatenate([centres, extremes])
    others = int(np.clip(2 * reference_size, _OTHERS // 4, _OTHERS))
    distances = metric(candidates, concepts.sample_hypotheses(others, rng))
    means = distances.mean(axis=1)
    mean_squares = np.einsum("ij,ij->i", distances, distances) / others
    flattest = distances[(mean_squares - means**2).argmin()]
    deviations = (flattest - flattest.mean()) ** 2
    least = float(deviations.mean())
    reach = 3 * float(deviations.std()) / others**0.5  # wide, as this centre was picked from many
    if least < _ROUNDING:  # nothing varied, but a share of 3/n may have gone unseen
        least, reach = 0.0, 3 / min(others, reference_size)
    variance = Evidence(least, max(0.0, least - reach - metric.noise**2), least + reach)
    return variance, (1 - 4 * means + 4 * mean_squares)[: len(centres)].clip(min=0)


def _least_variance(mean_square: Floats, mean: Floats) -> Evidence:
    """Var d = (E(2ρ)² − (E 2ρ)²)/4."""
    least = float((mean_square - mean**2).min() / 4)
    return Evidence.exact(least if least > _ROUNDING else 0.0)
