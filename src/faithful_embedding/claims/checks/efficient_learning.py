"""Section 5: the Hebb rule learns any informative class, from few labelled examples."""

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.some_size import some_size_suffices
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, not_applicable

CLAIM = Claim(
    "tt.efficient-learning", "Hebb is an efficient improper learner", place=170, without_clause=True
)


def check(study: Study) -> Verdict:
    if study.measurement.size is None:
        return not_applicable(CLAIM, study.name, "σ = 0, so the class is not informative.")
    return some_size_suffices(CLAIM, study, "labelled examples")
