"""Section 5.2: the log-odds of agreement are better weights than ρ."""

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.curve import MORE_BASES, largest_with
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable
from faithful_embedding.embedding.evidence import Evidence

CLAIM = Claim("tt.bayes-weights", "Log-odds of agreement beat ρ as weights", place=190)


def check(study: Study) -> Verdict:
    """At the largest size up to `ridge_size`, where there are still many bases to pair."""
    curve, size = study.curve, study.ridge_size
    bases = largest_with(curve[curve["size"] <= max(size, curve["size"].min())], "bayes")
    detail = (
        f"Hebb's error less that of the log-odds, on the same {len(bases)} bases of size "
        f"{bases['size'].iloc[0]:,}: {bases.hebb.mean():.3g} against {bases.bayes.mean():.3g}."
    )
    if not bases[["hebb", "bayes"]].any(axis=None):
        return not_applicable(CLAIM, study.name, f"{detail} There is no error to improve on.")
    gain = Evidence.mean(bases.hebb - bases.bayes)
    return decide(CLAIM, study.name, gain, ">", 0, detail, MORE_BASES)
