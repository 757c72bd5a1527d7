"""The slides' opening: the spam table, and the two sample sizes for a finite class."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction
from importlib.resources import files

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtr

from faithful_embedding.claims.bbv.sweeps import EPSILON, least_size, sampled_rate
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.findings import Findings, Settings
from faithful_embedding.claims.verdict import Verdict, decide
from faithful_embedding.concepts.base import Floats

Sizes = NDArray[np.int64]

HYPOTHESES = 1000


def read_spam() -> pd.DataFrame:
    with files("faithful_embedding.claims.bbv").joinpath("spam.csv").open() as table:
        return (pd.read_csv(table) == "Y").astype(int)


def spam_rules(mail: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "boolean-rule": (mail.known_sender == 0) & (mail.money + mail.pills > 0),
            "linear-rule": mail.money + mail.pills - mail.known_sender > 0,
        }
    )


def spam_disagreements(features: list[str]) -> int:
    """On how many of all possible messages the two rules differ."""
    every = pd.DataFrame(itertools.product([0, 1], repeat=len(features)), columns=features)
    return int((spam_rules(every).nunique(axis=1) > 1).sum())


def check_spam(mail: pd.DataFrame) -> list[Verdict]:
    features = list(mail.columns.drop("spam"))
    detail = (
        f"Rows labelled correctly. The two rules differ on {spam_disagreements(features)} of the "
        f"{2 ** len(features)} possible messages."
    )
    correct = spam_rules(mail).eq(mail.spam, axis=0).sum()
    return [
        decide("bbv.spam", rule, Evidence.exact(count), ">=", len(mail), detail)
        for rule, count in correct.items()
    ]


def occam_size(delta: float) -> int:
    """m = (ln|H| + ln(1/δ))/ε."""
    return math.ceil(math.log(HYPOTHESES / delta) / EPSILON)


def occam_failure(sizes: Sizes) -> Floats:
    """Pr[one of |H| − 1 independent hypotheses, of error just above ε, fits the sample]."""
    return _any_of(HYPOTHESES - 1, np.power(1 - EPSILON, sizes))


def occam_trials(size: int, trials: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    mistakes = rng.binomial(size, EPSILON, (trials, HYPOTHESES - 1))
    return np.asarray((mistakes == 0).any(axis=1))


def uniform_size(delta: float) -> int:
    """m = ln(2|H|/δ)/(2ε²), which is Hoeffding's constant for the slides' O(1/ε)."""
    return math.ceil(math.log(2 * HYPOTHESES / delta) / (2 * EPSILON**2))


def uniform_failure(sizes: Sizes) -> Floats:
    """Pr[the sample error of one of |H| fair coins is more than ε from ½]."""
    most = _most_heads_too_few(sizes)
    return _any_of(HYPOTHESES, np.where(sizes > 0, 2 * bdtr(most, sizes, 0.5), 1))


def uniform_trials(size: int, trials: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    heads = rng.binomial(size, 0.5, (trials, HYPOTHESES))
    return np.asarray((abs(heads - size / 2) / size > EPSILON).any(axis=1))


def _most_heads_too_few(sizes: Sizes) -> Sizes:
    """The largest count strictly below (½ − ε)m, in integers, since ties are common."""
    share = Fraction(1, 2) - Fraction(str(EPSILON))
    return (sizes * share.numerator - 1) // share.denominator


def _any_of(count: int, chance: Floats) -> Floats:
    """1 − (1 − p)ⁿ, accurate for tiny p."""
    with np.errstate(divide="ignore"):
        return np.asarray(-np.expm1(count * np.log1p(-np.minimum(chance, 1))))


def check_size(
    claim: str,
    subject: str,
    size: int,
    failure: Callable[[Sizes], Floats],
    simulate: Callable[[int, int, np.random.Generator], NDArray[np.bool_]],
    settings: Settings,
    rng: np.random.Generator,
) -> tuple[Verdict, pd.DataFrame]:
    """Decide a sample size by the exact curve, and tabulate that curve beside a simulation."""
    sizes = np.arange(round(1.3 * size) + 1)
    exact = failure(sizes)
    least = least_size(exact, settings.delta)
    detail = (
        f"Exact failure probability at m = {size}, with |H| = {HYPOTHESES} and ε = {EPSILON}. "
        f"It stays below δ from m = {least}, so the slack is {size / least:.2f}×."
    )
    sampled = pd.DataFrame(
        {"size": m} | vars(sampled_rate(simulate(m, settings.repeats(1000), rng)))
        for m in np.linspace(0.55 * size, 1.05 * size, 9).astype(int)
    )
    curve = pd.DataFrame({"size": sizes, "exact": exact}).merge(sampled, how="left")
    return (
        decide(claim, subject, Evidence.exact(exact[size]), "<=", settings.delta, detail),
        curve.assign(claim=claim, stated=size, least=least, delta=settings.delta),
    )


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    mail, delta = read_spam(), settings.delta
    bounds = [
        ("bbv.occam", "independent-errors", occam_size(delta), occam_failure, occam_trials),
        (
            "bbv.uniform-convergence",
            "fair-coins",
            uniform_size(delta),
            uniform_failure,
            uniform_trials,
        ),
    ]
    verdicts, curves = zip(*(check_size(*bound, settings, rng) for bound in bounds), strict=True)
    return Findings(
        [*check_spam(mail), *verdicts],
        {"spam": mail.join(spam_rules(mail).astype(int)), "curves": pd.concat(curves)},
    )
