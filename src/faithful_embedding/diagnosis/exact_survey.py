"""A finite class's floor, ties, σ and margins, from μ = A ∘ (A Q AᵀP A).

A is its table of labels, and the diagonal P and Q hold the shares of its rows and its columns.
With whole weights, every sum is an integer that float64 holds.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from faithful_embedding.arrays import Floats
from faithful_embedding.concepts.support import Support, weighted_products
from faithful_embedding.concepts.weights import draw_places
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.diagnosis.margins import Margins
from faithful_embedding.signs.packed import Signs, pack
from faithful_embedding.signs.product import signed_sums

_ROUNDING = 1e-15


@dataclass(frozen=True)
class ExactSurvey:
    variances: tuple[Evidence, Evidence]  # the least Var d(h, ·), and the least Var d(x, ·)
    floor: float
    ties: float
    margins: Margins


def exact_survey(support: Support, side: int, rng: np.random.Generator) -> ExactSurvey:
    """The margins that are kept are those of every pair, or of `side` × `side` if that is fewer."""
    wide = support.wide()
    weights, gram = wide.weights, _gram(wide)
    rows, columns, total = weights.rows, weights.columns, weights.total
    whole = wide.labels.size <= side**2
    kept_rows = np.arange(len(rows)) if whole else draw_places(rows, side, rng)
    kept_columns = np.arange(len(columns)) if whole else np.sort(draw_places(columns, side, rng))

    negative = tied = 0.0
    column_means, column_squares, kept = [], [], []
    row_sums = sum(block @ columns[part] for part, block in wide.column_blocks())
    for part, block, cubed in _cubed_blocks(wide, gram):
        negative += float(rows @ (cubed < 0) @ columns[part])
        tied += float(rows @ (cubed == 0) @ columns[part])
        column_means.append((rows * row_sums) @ block / total)
        column_squares.append(rows @ cubed / (rows.sum() * total))  # Lemma 8 on average, for inputs
        here = kept_columns[(kept_columns >= part.start) & (kept_columns < part.stop)]
        kept.append(cubed[np.ix_(kept_rows, here - part.start)] / total)

    a, b = gram**2 @ rows / rows.sum() / columns.sum() ** 2, np.concatenate(column_squares)
    noise = max(_ROUNDING, weights.rounding)
    over_rows = _least_variance(wide.labels, a, gram @ rows / rows.sum() / columns.sum(), noise)
    over_columns = _least_variance(wide.labels.T, b, np.concatenate(column_means), noise)
    values, a, b = np.hstack(kept), a[kept_rows], b[kept_columns]
    if wide is not support:
        over_rows, over_columns, values, a, b = over_columns, over_rows, values.T, b, a
    uneven = support.weights if whole and not weights.is_uniform else None
    margins = Margins(values, a, b, pilot_size=0, whole=whole, weights=uneven)
    return ExactSurvey((over_rows, over_columns), negative / total, tied / total, margins)


def exact_share_below(support: Support, threshold: float) -> Evidence:
    """Pr[μ < threshold] over every pair."""
    wide = support.wide()
    weights = wide.weights
    # Lowered, so that equality does not count by rounding.
    limit = weights.total * (threshold * (1 - 1e-13) - weights.rounding)
    below = sum(
        weights.rows @ (cubed < limit) @ weights.columns[part]
        for part, _, cubed in _cubed_blocks(wide, _gram(wide))
    )
    return Evidence.exact(float(below / weights.total))


def _gram(support: Support) -> Floats:
    return weighted_products(support.labels, support.labels, support.weights.columns)


def _cubed_blocks(support: Support, gram: Floats) -> Iterator[tuple[slice, Floats, Floats]]:
    """Runs of columns, with their part of A, and of μ times the total weight."""
    weights = support.weights
    voters = gram * weights.rows[:, None]
    for part, block in support.column_blocks():
        cubed = block * signed_sums(pack(support.labels[:, part]).transposed(), voters).T
        if weights.rounding:  # weights such as 0.1, 0.2 and 0.3 must tie as 1, 2 and 3 do
            cubed[np.abs(cubed) <= weights.rounding * weights.total] = 0
        yield part, block, cubed


def _least_variance(labels: Signs, mean_square: Floats, mean: Floats, noise: float) -> Evidence:
    """Var d = (E(2ρ)² − (E 2ρ)²)/4. As d(h, h) = 0, that is 0 only if all rows are alike."""
    least = float((mean_square - mean**2).min() / 4)
    if least > noise:
        return Evidence.exact(least)
    return Evidence(0.0, 0.0, 0.0 if (labels == labels[0]).all() else 2 * noise)
