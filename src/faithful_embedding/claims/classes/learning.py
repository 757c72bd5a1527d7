"""Verdicts that are read from the learning curves."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable

#: How close `predicted_error` is claimed to be, for M from 16 to where it extrapolates.
PREDICTION_TOLERANCE = 0.02
_PREDICTED_SIZES = (16, 4096)
_LEAST_ROTATION = 16  # any tiny matrix has a stable rank near M/2
_MORE_BASES = "A higher effort, which draws more bases, would settle it."
_LARGER_RIDGE = "A larger ridge_size would settle it."
_NO_RIDGE = "No size of the curve is within ridge_size."


def no_variance_bound(name: str, found: Measurement, curve: pd.DataFrame) -> Verdict:
    return _some_size_suffices("tt.remark-1-no-variance", name, found, curve, "dimensions")


def efficient_learning(name: str, found: Measurement, curve: pd.DataFrame) -> Verdict:
    claim = "tt.efficient-learning"
    if found.size is None:
        return not_applicable(claim, name, "σ = 0, so the class is not informative.")
    return _some_size_suffices(claim, name, found, curve, "labelled examples")


def rotation(name: str, curve: pd.DataFrame) -> Verdict:
    bases = _largest_with(curve[curve["size"] >= _LEAST_ROTATION], "stable_rank")
    if bases.empty:
        reason = f"The curve has no size from {_LEAST_ROTATION} to ridge_size."
        return not_applicable("tt.rotation", name, reason)
    size = bases["size"].iloc[0]
    detail = (
        f"The stable rank of U at M = {size:,}. A rotation's is M, and we ask for half of that."
    )
    rank = Evidence.mean(bases.stable_rank)
    return decide("tt.rotation", name, rank, ">=", size / 2, detail, _LARGER_RIDGE)


def bayes_weights(name: str, curve: pd.DataFrame, size: int) -> Verdict:
    """At the largest size up to `size`, where there are still many bases to pair."""
    bases = _largest_with(curve[curve["size"] <= max(size, curve["size"].min())], "bayes")
    detail = (
        f"Hebb's error less that of the log-odds, on the same {len(bases)} bases of size "
        f"{bases['size'].iloc[0]:,}: {bases.hebb.mean():.3g} against {bases.bayes.mean():.3g}."
    )
    if not bases[["hebb", "bayes"]].any(axis=None):
        return not_applicable(
            "tt.bayes-weights", name, f"{detail} There is no error to improve on."
        )
    gain = Evidence.mean(bases.hebb - bases.bayes)
    return decide("tt.bayes-weights", name, gain, ">", 0, detail, _MORE_BASES)


def margin_bound(name: str, found: Measurement, curve: pd.DataFrame) -> Verdict:
    at = {prediction.size: prediction for prediction in found.predictions}
    by_size = curve.groupby("size").hebb
    excess = _worst([errors - at[size].margin_bound for size, errors in by_size])
    most = _worst([errors - at[size].margin_bound_low for size, errors in by_size]).high
    detail = f"The most by which Hebb's mean error exceeds the bound, over {len(by_size)} sizes."
    if alike := [f"{size:,}" for size, errors in by_size if errors.nunique() == 1]:
        detail += (
            f" At M = {' and '.join(alike)} every basis had the same error, so the limits there "
            "leave out bases too rare to have been drawn."
        )
    remedy = "The two are within sampling error; only exact margins and more bases would settle it."
    return decide("new.margin-bound", name, replace(excess, high=most), "<=", 0, detail, remedy)


def learning_curve(name: str, found: Measurement, curve: pd.DataFrame) -> Verdict:
    least, most = _PREDICTED_SIZES
    predicted = {p.size: p.predicted for p in found.predictions if not p.extrapolated}
    compared = curve[curve["size"].isin(predicted) & curve["size"].between(least, most)]
    if compared.empty:
        reason = f"The curve has no size from {least} to {most:,} that the pilot basis can predict."
        return not_applicable("new.learning-curve", name, reason)
    gaps = [errors - predicted[size] for size, errors in compared.groupby("size").hebb]
    detail = (
        "The largest gap between the predicted and the measured mean error, for M from "
        f"{compared['size'].min():,} to {compared['size'].max():,}."
    )
    worst = _worst([*gaps, *(-gap for gap in gaps)])
    return decide(
        "new.learning-curve", name, worst, "<=", PREDICTION_TOLERANCE, detail, _MORE_BASES
    )


def ridge(name: str, found: Measurement, curve: pd.DataFrame) -> Verdict:
    bases = _largest_with(curve, "ridge")
    if bases.empty:
        return not_applicable("new.ridge", name, _NO_RIDGE)
    size, error = bases["size"].iloc[0], Evidence.mean_share(bases.ridge)
    detail = (
        f"At M = {size:,} ridge errs on {error.measured:.3g}, and Hebb on {bases.hebb.mean():.3g} "
        "with the same bases."
    )
    if found.limiting_error.low == 0:
        return not_applicable("new.ridge", name, f"{detail} No floor was found to go below.")
    # An error that is still falling may yet pass the floor.
    earlier = _largest_with(curve[curve["size"] < size], "ridge")
    if earlier.empty or error.measured < earlier.ridge.mean():
        error = replace(error, low=0.0)
    detail += " The bound is the lower limit of Hebb's limiting error."
    return decide("new.ridge", name, error, "<", found.limiting_error.low, detail, _LARGER_RIDGE)


def _some_size_suffices(
    claim: str, name: str, found: Measurement, curve: pd.DataFrame, unit: str
) -> Verdict:
    """A floor shows that no M brings the error below ε; one M that does shows the opposite."""
    limit = found.limiting_error
    epsilon = found.epsilon or limit.low / 2 or found.delta
    bases = _largest_with(curve, "hebb")
    error = Evidence.mean_share(bases.hebb)
    detail = (
        f"With {bases['size'].iloc[0]:,} {unit} the mean error is {error.measured:.3g}, "
        f"against ε = {epsilon:.3g}."
    )
    if limit.low > 0:
        detail += " The figure is the limiting error, which no M removes."
        return decide(claim, name, Evidence(*limit), "<", epsilon, detail)
    remedy = "Larger sizes would settle it."
    return decide(claim, name, replace(error, low=0.0), "<", epsilon, detail, remedy)


def _largest_with(curve: pd.DataFrame, column: str) -> pd.DataFrame:
    known = curve.dropna(subset=column)
    return known[known["size"] == known["size"].max()]


def _worst(samples: Sequence[pd.Series]) -> Evidence:
    """The largest mean. All are below a bound if each is; one is above it only after correction."""
    each = Evidence.largest(*map(Evidence.mean, samples))
    corrected = Evidence.largest(*(Evidence.mean(sample, len(samples)) for sample in samples))
    return replace(each, low=corrected.low)
