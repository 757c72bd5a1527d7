"""Verdicts on the claims that are made at the paper's own M."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.special import betainc

from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.classes.trials import REFERENCE_FACTOR
from faithful_embedding.claims.evidence import Evidence, clean_trials_needed
from faithful_embedding.claims.verdict import Verdict, decide, not_applicable

_NO_EPSILON = "σ = 0, so no ε is allowed and nothing is claimed."


def theorem_5(name: str, found: Measurement, trials: pd.DataFrame) -> Verdict:
    return _error_below_epsilon("tt.theorem-5", name, found, trials, "hebb", 2 * found.delta)


def lemma_6(name: str, found: Measurement, trials: pd.DataFrame) -> Verdict:
    note = " The worse of the direct and the dual vote counts."
    if len(trials) and not trials[["direct_is_exact", "dual_is_exact"]].all(axis=None):
        note += f" ρ has no formula here, so it comes from {REFERENCE_FACTOR}·M further points."
    return _error_below_epsilon("tt.lemma-6", name, found, trials, "vote", found.delta, note)


def lemma_7(name: str, found: Measurement, trials: pd.DataFrame) -> Verdict:
    # 2ρ = 1 − 2d, so an error of ε in 2ρ is one of ε/2 in d.
    return _distances_kept("tt.lemma-7", name, found, trials, ["direct"], found.epsilon / 2)


def theorem_5_metric(name: str, found: Measurement, trials: pd.DataFrame) -> Verdict:
    sides = ["direct", "dual"]
    return _distances_kept("tt.theorem-5-metric", name, found, trials, sides, found.epsilon)


def theorem_4(name: str, found: Measurement, trials: pd.DataFrame) -> Verdict:
    perfect = trials[trials.hebb_high == 0] if len(trials) else trials
    if perfect.empty:
        return not_applicable("tt.theorem-4", name, "Hebb's U was not shown to keep every label.")
    off = int((perfect.isometry_deviation > found.epsilon).sum())
    detail = (
        f"U kept every label on {len(perfect)} bases of size {found.size:,}. On {off} of them it "
        f"moved a random pair's distance (that of Eq. 5) by more than ε = {found.epsilon:.3g}."
    )
    rate = Evidence.rate(off, len(perfect))
    return decide("tt.theorem-4", name, rate, "<", found.delta, detail, _more_trials(found.delta))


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


def _error_below_epsilon(
    claim: str,
    name: str,
    found: Measurement,
    trials: pd.DataFrame,
    rule: str,
    allowed: float,
    note: str = "",
) -> Verdict:
    """Is the error below ε with probability 1 − `allowed`, at this M and every larger one?"""
    if found.size is None:
        return not_applicable(claim, name, _NO_EPSILON)
    epsilon, limit = found.epsilon, found.limiting_error
    detail = f"ε = {epsilon:.3g} and M = {found.size:,}."
    rate, remedy = Evidence(math.nan, 0, 1), "M is out of reach: raise max_size to it."
    if len(trials):
        above = int((trials[f"{rule}_low"] >= epsilon).sum())
        close = int((trials[f"{rule}_high"] >= epsilon).sum()) - above
        rate, remedy = Evidence.rate(above, len(trials), close), _more_trials(allowed)
        detail += (
            f" The error reached ε on {above} of {len(trials)} bases"
            + (f", and {close} more were too close to call" if close else "")
            + f"; its mean was {trials[f'{rule}_error'].mean():.3g}.{note}"
        )
    if limit.low > epsilon:
        detail += (
            f" No M helps: the limiting error is {limit.estimate:.3g} (at least {limit.low:.3g})."
        )
        # A floor is wrong on nearly every large basis, but ties put a basis over ε only on a third.
        if rate.low <= allowed and (found.floor.low > epsilon or allowed < 1 / 3):
            return decide(claim, name, Evidence(*limit), "<", epsilon, detail)
    elif found.dimensions.status == "lower estimate" and rate.low > allowed:
        rate = replace(rate, low=0.0)
        remedy = "The paper's M may be larger, as the VC dimensions are estimates: state them."
    return decide(claim, name, rate, "<=", allowed, detail, remedy)


def _distances_kept(
    claim: str,
    name: str,
    found: Measurement,
    trials: pd.DataFrame,
    sides: list[str],
    tolerance: float,
) -> Verdict:
    if found.size is None:
        return not_applicable(claim, name, _NO_EPSILON)
    evidence = Evidence.exact(binomial_tail(found.size, tolerance))
    detail = (
        f"At ε = {found.epsilon:.3g} and M = {found.size:,}, a pair's Hamming distance is off with "
        f"probability at most {evidence.measured:.2g} (the exact binomial tail); "
        f"M ≈ {least_size(tolerance, found.delta):,} would do."
    )
    if len(trials):
        off = int((trials[[f"{side}_deviation" for side in sides]] > tolerance).any(axis=1).sum())
        # The exact law is far sharper than the trials, which can only overrule it.
        if (rate := Evidence.rate(off, len(trials))).low >= found.delta:
            evidence = rate
        detail += f" A random pair was off on {off} of {len(trials)} bases."
    return decide(claim, name, evidence, "<", found.delta, detail)


def _more_trials(rate: float) -> str:
    return f"More trials would settle it: {clean_trials_needed(rate)} are needed if none fails."
