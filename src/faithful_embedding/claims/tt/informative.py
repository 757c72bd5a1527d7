"""Which families are informative: how σ shrinks as a class grows (Remark 1 and Section 5.3)."""

import math

import numpy as np
import pandas as pd

from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.findings import Findings, Settings
from faithful_embedding.claims.tt.families import families
from faithful_embedding.claims.verdict import Verdict, decide, measured
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.parity import Parity
from faithful_embedding.concepts.random_matrix import RandomMatrix
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.diagnosis import diagnose
from faithful_embedding.embedding.shares import Share
from faithful_embedding.embedding.survey import distance_spread
from faithful_embedding.embedding.vc import largest_shattered, vc_dimensions

_ERROR = 0.05


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    reference_size = settings.repeats(16_384, 1024)
    rows = [
        (family, size, vc_dimensions(cls, rng).larger, *_sigma(cls, reference_size, rng))
        for family, members in families().items()
        for size, cls in members.items()
    ]
    scaling = pd.DataFrame(rows, columns=["family", "size", "vc", "sigma", "low", "high"])
    random, parities = _random_matrices(settings.repeats(200, 20), rng), _parities()
    verdicts = [
        *remark_1(random),
        *(_conjecture(str(name), part) for name, part in scaling.groupby("family", sort=False)),
        parity(parities),
    ]
    return Findings(verdicts, {"families": scaling, "random": random, "parity": parities})


def remark_1(matrices: pd.DataFrame) -> list[Verdict]:
    sizes = f"for one matrix of each size D in {matrices['size'].tolist()}"
    scaled = Evidence.exact((matrices["size"] * matrices.sigma).max())
    # No class of D hypotheses has d > log₂ D, and the search bounds d from below.
    least = float((matrices.found / np.log2(matrices["size"])).min())
    return [
        decide("tt.remark-1", "random matrices", scaled, "<=", 0.5, f"The largest D·σ, {sizes}."),
        decide(
            "tt.remark-1",
            "random matrices/dimension",
            Evidence(least, least, 1),
            ">=",
            0.5,
            f"The least d/log₂ D that the search found, {sizes}.",
            "A higher effort, which searches longer, would settle it.",
        ),
    ]


def parity(table: pd.DataFrame) -> Verdict:
    scaled, last = Evidence.exact((table.sigma * 2.0**table.bits).max()), table.iloc[-1]
    detail = (
        f"The largest 2ⁿ·σ for n up to {last.bits:.0f}: if bounded, σ decays exponentially. "
        f"The largest floor is {table.floor.max():.3g}, and error {_ERROR} is predicted to need "
        f"M ≈ {last.size_needed / 2**last.bits:.2g}·2ⁿ."
    )
    return decide("tt.parity", "parity by bits", scaled, "<=", 0.25, detail)


def _sigma(cls: ConceptClass, reference_size: int, rng: np.random.Generator) -> Share:
    spreads = (
        distance_spread(
            side, side.sample_hypotheses(reference_size // 16, rng), rng, reference_size
        )[0]
        for side in (cls, Transposed(cls))
    )
    return Share(*map(min, *spreads))


def _conjecture(family: str, rows: pd.DataFrame) -> Verdict:
    """A polynomial bound keeps the local exponent of σ in d bounded; an exponential one does "
    "not."""
    before, last = rows.tail(2).itertuples()
    step = math.log(last.vc / before.vc)
    with np.errstate(divide="ignore"):
        ratios = np.divide(
            [before.sigma, before.low, before.high], [last.sigma, last.high, last.low]
        )
        exponent = Evidence(*map(float, np.log(ratios) / step))
    slopes = -np.diff(np.log(rows.sigma)) / np.diff(np.log(rows.vc))
    detail = (
        f"The k of σ ∝ d⁻ᵏ between sizes {before.size} and {last.size}, with d the stated VC "
        f"dimension or its upper bound. From size to size, k is {slopes.round(1).tolist()}."
    )
    return measured("tt.conjecture", family, exponent, detail)


def _random_matrices(steps: int, rng: np.random.Generator) -> pd.DataFrame:
    rows = []
    for size in (16, 64, 256, 1024):
        cls = RandomMatrix(size, seed=int(rng.integers(2**32)))
        found, _ = largest_shattered(cls.matrix, steps)
        rows.append((size, diagnose(cls).metric_variance, found))
    return pd.DataFrame(rows, columns=["size", "sigma", "found"])


def _parities() -> pd.DataFrame:
    found = {bits: diagnose(Parity(bits)) for bits in range(2, 9)}
    rows = [(n, d.metric_variance, d.floor, d.size_for(_ERROR), _ERROR) for n, d in found.items()]
    return pd.DataFrame(rows, columns=["bits", "sigma", "floor", "size_needed", "error"])
