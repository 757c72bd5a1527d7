"""Deciding a claim that some M brings the Hebb rule's error below ε."""

import pandas as pd

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.curve import largest_with
from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, decide
from faithful_embedding.embedding.evidence import Evidence


def target_error(measurement: Measurement) -> float:
    """The test's own ε. Where σ = 0 allows none, half of a proved limiting error, or else δ."""
    if measurement.epsilon > 0:
        return measurement.epsilon
    if measurement.limiting_error.low > 0:
        return measurement.limiting_error.low / 2
    return measurement.delta


def some_size_suffices(claim: Claim, study: Study, unit: str) -> Verdict:
    """A floor shows that no M brings the error below ε; one M that does shows the opposite."""
    limiting_error, epsilon = study.measurement.limiting_error, target_error(study.measurement)
    bases = largest_with(_with_trials(study), "hebb")
    error = Evidence.mean_share(bases.hebb)
    detail = (
        f"With {bases['size'].iloc[0]:,} {unit} the mean error is {error.measured:.3g}, "
        f"against ε = {epsilon:.3g}."
    )
    if limiting_error.low > 0:
        detail += " The figure is the limiting error, which no M removes."
        return decide(claim, study.name, limiting_error, "<", epsilon, detail)
    remedy = "Larger sizes would settle it."
    return decide(claim, study.name, error.upper_only(), "<", epsilon, detail, remedy)


def _with_trials(study: Study) -> pd.DataFrame:
    """The trials are points of the curve too, and often its last."""
    if study.trials.empty:
        return study.curve
    trials = pd.DataFrame({"size": study.measurement.size, "hebb": study.trials.hebb_error})
    return pd.concat([study.curve, trials])
