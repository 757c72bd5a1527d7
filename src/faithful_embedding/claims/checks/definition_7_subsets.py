"""Definition 7's last clause: the variance is at least σ inside every subset too."""

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable
from faithful_embedding.embedding.evidence import Evidence

CLAIM = Claim(
    "tt.definition-7-subsets", "The variance bound survives restriction to any subset", place=70
)


def check(study: Study) -> Verdict:
    if study.measurement.size is None:
        return not_applicable(CLAIM, study.name, "σ = 0, so there is no bound to keep.")
    ball = study.balls.loc[study.balls.radius_high.idxmin()]
    detail = (
        f"A ball of {ball.side} with radius r = {ball.radius:.2g} has positive mass, and inside it "
        "no variance of distances can exceed r²."
    )
    variance = Evidence(ball.radius**2, 0, ball.radius_high**2)
    sigma = study.measurement.variance.low
    remedy = "A smaller ball would settle it."
    return decide(CLAIM, study.name, variance, ">=", sigma, detail, remedy)
