"""Section 5.1: U/√M is close to a rotation."""

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.curve import LARGER_RIDGE, largest_with
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable
from faithful_embedding.embedding.evidence import Evidence

CLAIM = Claim("tt.rotation", "U is an approximate rotation", place=180)
_LEAST_ROTATION = 16  # any tiny matrix has a stable rank near M/2


def check(study: Study) -> Verdict:
    curve = study.curve
    bases = largest_with(curve[curve["size"] >= _LEAST_ROTATION], "stable_rank")
    if bases.empty:
        reason = f"The curve has no size from {_LEAST_ROTATION} to ridge_size."
        return not_applicable(CLAIM, study.name, reason)
    size = bases["size"].iloc[0]
    detail = (
        f"The stable rank of U at M = {size:,}. A rotation's is M, and we ask for half of that."
    )
    rank = Evidence.mean(bases.stable_rank)
    return decide(CLAIM, study.name, rank, ">=", size / 2, detail, LARGER_RIDGE)
