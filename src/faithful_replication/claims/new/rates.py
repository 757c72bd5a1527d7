"""How fast ridge's error falls at three rules for the penalty, beside its bounds."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from faithful_embedding.arrays import Floats
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.kinds.arcs import Arcs
from faithful_embedding.concepts.kinds.boxes import Boxes
from faithful_embedding.concepts.kinds.halfspaces import Halfspaces
from faithful_embedding.concepts.kinds.intervals import Intervals
from faithful_embedding.concepts.kinds.thresholds import Thresholds
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.diagnosis.ridge_curve import random_table
from faithful_embedding.diagnosis.spectrum import proved_penalty
from faithful_embedding.ridge.cholesky import gram_triangle
from faithful_embedding.ridge.leave_out import bound_from_novelties, left_out_by_cholesky
from faithful_embedding.signs.packed import Signs, pack
from faithful_replication.claims import units
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.new import ridge_rate
from faithful_replication.claims.verdict import Verdict, decide
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.curve import MORE_BASES, least_mean, mean_errors, worst_mean
from faithful_replication.pipeline.exponents import fit_exponent
from faithful_replication.pipeline.sample import error_on_new_basis
from faithful_replication.pipeline.streams import stream_for

CONSTANT, ROOT, GROWING = "constant", "√(M + 1)", "4(M + 1)"
_SIZES = [2**power for power in range(4, 11)]
_FITTED = 4  # the largest sizes
_ARC = 0.2
PENALTY = 10  # the constant one
_DIMENSION = 5  # of the half-spaces on which ridge is set beside the Hebb rule


@dataclass(frozen=True)
class Case:
    name: str
    concepts: ConceptClass
    #: The nearest of M other rows differs on a share above u with probability at most (1 − u)^M,
    #: and so does the nearest column. That proves the rate.
    has_near_neighbours: bool = False
    #: At each M, the error that no read-out of labels alone can go below.
    least_error: Callable[[int], float] | None = None

    @property
    def constant(self) -> float:
        """The proved bound on N times the error: λ·E ν²(ν − 1), where ν = 2 + 4H/λ."""
        if not self.has_near_neighbours:
            return math.nan
        # E H(H − 1)…(H − m + 1) ≤ m! bounds the first three moments of H by 1, 3 and 13.
        return math.ceil(4 * PENALTY + 32 * 1 + 80 * 3 / PENALTY + 64 * 13 / PENALTY**2)


def _least_on_arcs(size: int) -> float:
    return (1 - (1 - _ARC) ** (2 * size + 1)) / (2 * size + 1)


CASES = [
    Case("thresholds", Thresholds(), True, least_error=lambda size: 1 / (2 * (size + 1))),
    Case("arcs", Arcs(_ARC), True, least_error=_least_on_arcs),
    Case("intervals", Intervals(), least_error=lambda size: 1 / (3 * (size + 1))),
    Case("boxes in the plane", Boxes(dim=2)),
    Case("half-spaces in R³", Halfspaces(dim=3)),
]


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    sizes = [size for size in _SIZES if size <= settings.repeats(_SIZES[-1], 256)]
    verdicts, curves, exponents = [], [], []
    for case in CASES:
        drawn = draw_tables(case, sizes, settings, stream_for(case.name, rng))
        verdicts += check(case, drawn[drawn.rule == CONSTANT])
        curves += _means(case, drawn)
        exponents += _exponents(case, drawn[drawn["size"].isin(sizes[-_FITTED:])])
    constants = [(case.name, PENALTY, case.constant) for case in CASES if case.has_near_neighbours]
    tables = {
        "curves": pd.DataFrame(curves),
        "exponents": pd.DataFrame(exponents),
        "constants": pd.DataFrame(constants, columns=["class", "penalty", "constant"]),
        "halfspaces": halfspaces_beside_hebb(sizes[-1], stream_for("beside Hebb", rng)),
    }
    return Findings(verdicts, tables)


def draw_tables(
    case: Case, sizes: list[int], settings: Settings, rng: np.random.Generator
) -> pd.DataFrame:
    """A row for each table and each rule for the penalty. Small tables vary most."""
    rows = []
    for size in sizes:
        penalties = {CONSTANT: PENALTY, ROOT: (size + 1) ** 0.5, GROWING: proved_penalty(size)}
        for _ in range(settings.repeats(4096 // size, 4)):
            table = random_table(case.concepts, size + 1, rng)
            nearest = _nearest_row(table), _nearest_row(table.T)
            gram = gram_triangle(pack(table).transposed(), np.float64)
            for rule, penalty in penalties.items():
                parts = left_out_by_cholesky(gram, len(table), table, penalty)
                novelties = (2 + 4 * distances / parts.penalty for distances in nearest)
                rows.append(
                    {
                        "rule": rule,
                        "size": size,
                        "penalty": parts.penalty,
                        "error": parts.mistakes.mean(),
                        "squared_error": np.mean(parts.misses**2),
                        "table_bound": float(parts.table_bound),
                        "neighbour_bound": float(bound_from_novelties(parts.penalty, *novelties)),
                    }
                )
    return pd.DataFrame(rows)


def check(case: Case, drawn: pd.DataFrame) -> list[Verdict]:
    """The proved rate is far above the error, so the steps between the two are checked as well."""
    subject, by_size = f"{case.name} at λ = {PENALTY}", drawn.groupby("size")
    sizes = f"for M from {drawn['size'].min():,} to {drawn['size'].max():,}"
    shares: dict[str, tuple[Evidence, str]] = {}
    if case.has_near_neighbours:
        proved, rate = case.constant / (drawn["size"] + 1), f"{case.constant:g}/(M + 1)"
        # No error can break a bound of 1 or more.
        errors = (drawn.error / proved)[proved < 1]
        shares[subject] = (
            worst_mean([each for _, each in errors.groupby(drawn["size"])]),
            f"The figure is the mean error, divided by the bound {rate}. We give the largest ratio "
            "among the sizes at which that bound is below 1.",
        )
        shares[f"{subject}/step 2"] = (
            Evidence.exact((drawn.table_bound / drawn.neighbour_bound).max()),
            "The figure is a table's own bound, divided by the bound from nearest neighbours. We "
            f"give the largest ratio among {len(drawn):,} tables.",
        )
        shares[f"{subject}/step 3"] = (
            worst_mean([rows.neighbour_bound / proved[rows.index] for _, rows in by_size]),
            f"The figure is the mean bound from nearest neighbours, divided by {rate}. We give the "
            f"largest ratio {sizes}.",
        )
    verdicts = [
        decide(
            ridge_rate.CLAIM, name, share, "<=", 1, detail, MORE_BASES, unit=units.RATIO_TO_BOUND
        )
        for name, (share, detail) in shares.items()
    ]
    if least := case.least_error:
        multiples = [rows.error / least(rows["size"].iloc[0]) for _, rows in by_size]
        detail = (
            "The figure is ridge's mean error, divided by the least that any read-out can have. We "
            f"give the smallest ratio {sizes}."
        )
        verdicts.append(
            decide(
                ridge_rate.CLAIM,
                f"{subject}/lower bound",
                least_mean(multiples),
                ">=",
                1,
                detail,
                MORE_BASES,
                unit=units.RATIO_TO_BOUND,
            )
        )
    return verdicts


def halfspaces_beside_hebb(size: int, rng: np.random.Generator) -> pd.DataFrame:
    """At the penalty for which ridge's squared error is proved to fall as N^(−1/(n − 1))."""
    concepts, penalty = Halfspaces(dim=_DIMENSION), (size + 1) ** (1 - 1 / (_DIMENSION - 1))
    errors = [
        {
            "size": size,
            "hebb": error_on_new_basis(concepts, size, rng, "hebb"),
            "ridge": error_on_new_basis(concepts, size, rng, "ridge", penalty=penalty),
        }
        for _ in range(8)
    ]
    return mean_errors(pd.DataFrame(errors), ["hebb", "ridge"]).assign(dimension=_DIMENSION)


def _nearest_row(table: Signs) -> Floats:
    """For each row, the number of places in which the nearest other row differs from it."""
    signs = table.astype(np.float32)  # exact, for sums of so few signs
    products = signs @ signs.T
    np.fill_diagonal(products, -np.inf)
    return np.asarray((table.shape[1] - products.max(axis=1)) / 2, np.float64)


def _means(case: Case, drawn: pd.DataFrame) -> list[dict[str, object]]:
    means = []
    for _, rows in drawn.groupby(["rule", "size"], sort=False):
        rule, size = rows.rule.iloc[0], int(rows["size"].iloc[0])
        error = Evidence.mean_share(rows.error)
        means.append(
            {"class": case.name, "rule": rule, "size": size, "tables": len(rows)}
            | dict(rows.drop(columns=["rule", "size"]).mean())
            | {
                "low": error.low,
                "high": error.high,
                "proved": case.constant / (size + 1) if rule == CONSTANT else math.nan,
                "least_error": case.least_error(size) if case.least_error else math.nan,
            }
        )
    return means


def _exponents(case: Case, drawn: pd.DataFrame) -> list[dict[str, object]]:
    fitted = []
    for rule, rows in drawn.groupby("rule", sort=False):
        sizes = rows["size"]
        error, bound = (
            fit_exponent({size: rows[column][sizes == size].to_numpy() for size in sizes.unique()})
            for column in ("error", "table_bound")
        )
        fitted.append(
            {
                "class": case.name,
                "rule": rule,
                "first": sizes.min(),
                "last": sizes.max(),
                "exponent": error.measured,
                "low": error.low,
                "high": error.high,
                "bound_exponent": bound.measured,
            }
        )
    return fitted


TABLES = {
    "curves": Table(
        "Class, rule for ridge's penalty and M",
        {
            "class": "its name",
            "rule": "how the penalty depends on M: `constant`, `√(M + 1)` or `4(M + 1)`",
            "size, penalty": "M and λ",
            "tables": "how many random tables of M + 1 rows and columns the means are over",
            "error, low, high": (
                "the share of labels wrong, each predicted with its row and column left out, and "
                "its limits"
            ),
            "squared_error": "the mean squared gap between those scores and the labels",
            "table_bound": "the bound on both that Theorem F takes from the table itself",
            "neighbour_bound": "the bound on that, from each row's and column's nearest neighbour",
            "proved": "the bound on that one's mean, a constant over M + 1; empty if there is none",
            "least_error": "the proved least error of any read-out; empty if there is none",
        },
    ),
    "exponents": Table(
        "Class and rule for ridge's penalty",
        {
            "class, rule": "as in `curves.parquet`",
            "first, last": "the least and the greatest M in the fit",
            "exponent, low, high": (
                "the β for which the mean error falls as 1/M to the power β, and its limits"
            ),
            "bound_exponent": "the same β for `table_bound`",
        },
    ),
    "halfspaces": Table(
        "Read-out, on uniform half-spaces",
        {
            "readout": "`hebb`, or `ridge` at the penalty N^(1 − 1/(n − 1))",
            "dimension, size": "n and M",
            "bases, error, low, high": "how many bases, their mean error, and its limits",
        },
    ),
    "constants": Table(
        "Class whose rate is proved",
        {
            "class": "its name",
            "penalty": "λ",
            "constant": "ridge's mean error is at most this over M + 1",
        },
    ),
}
