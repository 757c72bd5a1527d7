"""Verdicts on a class's metric structure, which need no basis."""

import numpy as np
import pandas as pd

from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable
from faithful_embedding.concepts.base import ConceptClass, Floats, Points
from faithful_embedding.concepts.matrix import LabelMatrix
from faithful_embedding.concepts.transposed import Transposed
from faithful_embedding.embedding.distances import Metric
from faithful_embedding.embedding.vc import Dimensions

_REFERENCE_SIZE = 8192
_ROUNDING = 1e-7  # arccos loses half of the digits near 1
_PAIRS = 1024


def sides(cls: ConceptClass) -> dict[str, ConceptClass]:
    return {"hypotheses": cls, "inputs": Transposed(cls)}


def angle(hamming: Floats) -> Floats:
    """The distance between two ±1 vectors as half-spaces, under the uniform measure."""
    return np.asarray(np.arccos(1 - 2 * hamming) / np.pi)


def proposition_1(name: str, cls: ConceptClass, rng: np.random.Generator) -> Verdict:
    breaches = []
    for side in sides(cls).values():
        points = side.sample_hypotheses(64, rng)
        d = Metric(side, _REFERENCE_SIZE, rng)(points, points)
        detour = (d[:, :, None] + d[None, :, :]).min(axis=1)
        breaches += [np.abs(np.diag(d)).max(), -d.min(), np.abs(d - d.T).max(), (d - detour).max()]
    detail = f"The largest breach of any axiom among {len(d)} hypotheses and {len(d)} inputs."
    return decide("tt.proposition-1", name, Evidence.exact(max(breaches)), "<=", _ROUNDING, detail)


def theorem_3(name: str, dimensions: Dimensions) -> Verdict:
    d, dual = dimensions.direct, dimensions.dual
    detail = f"d = {d} and d* = {dual} ({dimensions.status})."
    if dimensions.status != "exact":
        return not_applicable("tt.theorem-3", name, f"{detail} The test needs exact dimensions.")
    excess = Evidence.exact(max(d, dual) - 2 ** min(d, dual))
    detail += " The figure is the larger less 2 to the power of the smaller."
    return decide("tt.theorem-3", name, excess, "<=", 0, detail)


def definition_7(name: str, found: Measurement) -> Verdict:
    """A sample cannot bound an infimum from below, but a finite VC dimension can.

    Such a class is covered by finitely many small balls, so if the distances from one point vary,
    those from every point do, by an amount that is bounded away from 0.
    """
    sigma, dimensions = found.variance, found.dimensions
    evidence = Evidence(*sigma)
    sizes = f"d = {dimensions.direct} and d* = {dimensions.dual} ({dimensions.status})."
    if sigma.low == sigma.high:
        detail = f"σ = {sigma.estimate:.4g}, exactly; {sizes}"
    else:
        detail = (
            f"The least variance among sampled points, an upper estimate of σ; {sizes} With finite "
            "VC dimensions, σ is positive if this is."
        )
        if dimensions.status == "lower estimate":
            evidence = Evidence(sigma.estimate, 0, sigma.high)
    remedy = "Stating the class's vc_dimensions or metric_variance would settle it."
    return decide("tt.definition-7", name, evidence, ">", 0, detail, remedy)


def lemma_8(name: str, found: Measurement) -> Verdict:
    if found.size is None:
        return not_applicable("tt.lemma-8", name, "σ = 0, so the class is not informative.")
    share = found.below_four_sigma
    detail = f"μ < 4σ = {4 * found.variance.estimate:.3g} on {share.estimate:.1%} of pairs."
    remedy = "Sampling cannot show a share of 0; a larger pilot_size may show a positive one."
    return decide("tt.lemma-8", name, Evidence(*share), "<=", 0, detail, remedy)


def shrinking_balls(cls: ConceptClass, rng: np.random.Generator) -> pd.DataFrame:
    """The variance of the distances from a centre, within ever smaller balls around it."""
    rows = []
    for name, side in sides(cls).items():
        metric = Metric(side, _REFERENCE_SIZE, rng)
        centres, others = _centres_and_others(cls, name, rng)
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


def definition_7_subsets(name: str, found: Measurement, balls: pd.DataFrame) -> Verdict:
    claim = "tt.definition-7-subsets"
    if found.size is None:
        return not_applicable(claim, name, "σ = 0, so there is no bound to keep.")
    ball = balls.loc[balls.radius_high.idxmin()]
    detail = (
        f"A ball of {ball.side} with radius r = {ball.radius:.2g} has positive mass, and inside it "
        "no variance of distances can exceed r²."
    )
    evidence = Evidence(ball.radius**2, 0, ball.radius_high**2)
    return decide(
        claim, name, evidence, ">=", found.variance.low, detail, "A smaller ball would settle it."
    )


def angle_faithfulness(
    name: str, cls: ConceptClass, found: Measurement, rng: np.random.Generator
) -> Verdict:
    """Part 1 of Theorem 5 under the uniform measure on half-spaces, in the limit of large M."""
    claim, subject = "tt.theorem-5-metric", f"{name}/angle"
    if found.size is None:
        return not_applicable(claim, subject, "σ = 0, so no ε is allowed.")
    rates, largest = [], 0.0
    for side in sides(cls).values():
        metric = Metric(side, _REFERENCE_SIZE, rng)
        d = np.diag(
            metric(side.sample_hypotheses(_PAIRS, rng), side.sample_hypotheses(_PAIRS, rng))
        )
        gaps = np.abs([angle(near) - near for near in _around(d, 3 * metric.noise)])
        surely = gaps.min(axis=0) > found.epsilon
        if not metric.is_exact:  # the gap also vanishes at d = ½, which may lie in between
            surely &= np.abs(d - 0.5) > 3 * metric.noise
        close = (gaps.max(axis=0) > found.epsilon) & ~surely
        rates.append(Evidence.rate(int(surely.sum()), _PAIRS, int(close.sum())))
        largest = max(largest, gaps[1].max())
    detail = (
        f"The share of pairs whose angle arccos(1 − 2d)/π is over ε = {found.epsilon:.3g} from d, "
        f"however large M is; the largest gap is {largest:.3g}. This bears on the construction "
        "under the uniform measure, not on the claim that some embedding exists."
    )
    return decide(claim, subject, Evidence.largest(*rates), "<", found.delta, detail)


def _around(distances: Floats, reach: float) -> list[Floats]:
    return [(distances + shift).clip(0, 1) for shift in (-reach, 0, reach)]


def _centres_and_others(
    cls: ConceptClass, side: str, rng: np.random.Generator
) -> tuple[Points, Points]:
    if isinstance(cls, LabelMatrix):
        everything = np.arange(cls.matrix.shape[side == "inputs"])
        return rng.choice(everything, 1), everything
    view = sides(cls)[side]
    return view.sample_hypotheses(1024, rng), view.sample_hypotheses(8192, rng)
