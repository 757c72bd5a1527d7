"""Deciding the claims that are made at the paper's own M, with probability over the basis."""

import math

import numpy as np
import pandas as pd
from scipy.special import betainc

from faithful_embedding.claims.claim import Claim
from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.classes.study import Study
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable
from faithful_embedding.embedding.evidence import Evidence, clean_trials_needed

_NO_EPSILON = "σ = 0, so no ε is allowed and nothing is claimed."


def error_below_epsilon(
    claim: Claim, study: Study, rule: str, allowed: float, note: str = ""
) -> Verdict:
    """Is the rule's error below ε on all but a share `allowed` of bases, from the paper's M on?

    The trials at that M decide, unless the limiting error refutes what they leave standing.
    """
    measurement = study.measurement
    if measurement.size is None:
        return not_applicable(claim, study.name, _NO_EPSILON)
    epsilon, limiting_error = measurement.epsilon, measurement.limiting_error
    detail = f"ε = {epsilon:.3g} and M = {measurement.size:,}."
    if study.trials.empty:
        failures, remedy = Evidence(math.nan, 0, 1), "M is out of reach: raise max_size to it."
    else:
        failures, account = _failures(study.trials, rule, epsilon)
        detail, remedy = f"{detail} {account}{note}", more_trials(allowed)
    trials_refute = failures.low > allowed

    if limiting_error.low > epsilon:
        detail += (
            f" No M helps: the limiting error is {limiting_error.measured:.3g}"
            f" (at least {limiting_error.low:.3g})."
        )
        if not trials_refute and _large_bases_fail(measurement, allowed):
            return decide(claim, study.name, limiting_error, "<", epsilon, detail)
    elif trials_refute and measurement.dimensions.status == "lower estimate":
        failures = failures.upper_only()
        remedy = "The paper's M may be larger, as the VC dimensions are estimates: state them."
    return decide(claim, study.name, failures, "<=", allowed, detail, remedy)


def _failures(trials: pd.DataFrame, rule: str, epsilon: float) -> tuple[Evidence, str]:
    """The share of bases on which the error reaches ε, and a sentence that counts them."""
    surely = int((trials[f"{rule}_low"] >= epsilon).sum())
    close = int((trials[f"{rule}_high"] >= epsilon).sum()) - surely
    account = (
        f"The error reached ε on {surely} of {len(trials)} bases"
        + (f", and {close} more were too close to call" if close else "")
        + f"; its mean was {trials[f'{rule}_error'].mean():.3g}."
    )
    return Evidence.rate(surely, len(trials), close), account


def _large_bases_fail(measurement: Measurement, allowed: float) -> bool:
    """Given a limiting error above ε: do more than a share `allowed` of large bases reach ε?

    A floor is wrong on nearly every large basis, but ties put a basis over ε only on a third.
    """
    return measurement.floor.low > measurement.epsilon or allowed < 1 / 3


def distances_kept(claim: Claim, study: Study, sides: list[str], tolerance: float) -> Verdict:
    """Is a pair's Hamming distance within `tolerance` of the true one, with probability 1 − δ?"""
    size, delta, trials = study.measurement.size, study.measurement.delta, study.trials
    if size is None:
        return not_applicable(claim, study.name, _NO_EPSILON)
    evidence = Evidence.exact(binomial_tail(size, tolerance))
    detail = (
        f"At ε = {study.measurement.epsilon:.3g} and M = {size:,}, a pair's Hamming distance is "
        f"off with probability at most {evidence.measured:.2g} (the exact binomial tail); "
        f"M ≈ {least_size(tolerance, delta):,} would do."
    )
    if len(trials):
        off = int((trials[[f"{side}_deviation" for side in sides]] > tolerance).any(axis=1).sum())
        # The exact law is far sharper than the trials, which can only overrule it.
        if (rate := Evidence.rate(off, len(trials))).low >= delta:
            evidence = rate
        detail += f" A random pair was off on {off} of {len(trials)} bases."
    return decide(claim, study.name, evidence, "<", delta, detail)


def binomial_tail(size: int, tolerance: float) -> float:
    """The most, over d, of Pr[|K/M − d| > tolerance] for K ~ Binomial(M, d)."""
    d = np.linspace(0.005, 0.5, 100)
    above = np.floor(size * (d + tolerance) + 1e-9) + 1
    below = np.ceil(size * (d - tolerance) - 1e-9) - 1
    upper = np.where(above <= size, betainc(above, np.maximum(size - above + 1, 1), d), 0)
    lower = np.where(below >= 0, betainc(size - below, np.maximum(below + 1, 1), 1 - d), 0)
    return float((upper + lower).max())


def least_size(tolerance: float, delta: float) -> int:
    """Where the binomial tail falls below δ, by bisection under Hoeffding's size."""
    low, high = 0, math.ceil(math.log(2 / delta) / (2 * tolerance**2))
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if binomial_tail(middle, tolerance) < delta else (middle, high)
    return high


def more_trials(rate: float) -> str:
    return f"More trials would settle it: {clean_trials_needed(rate)} are needed if none fails."
