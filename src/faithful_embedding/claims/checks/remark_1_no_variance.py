"""Remark 1: the embedding works for any class, informative or not, at some M."""

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.some_size import some_size_suffices
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict

CLAIM = Claim(
    "tt.remark-1-no-variance", "With no variance bound, a larger M still works", place=160
)


def check(study: Study) -> Verdict:
    return some_size_suffices(CLAIM, study, "dimensions")
