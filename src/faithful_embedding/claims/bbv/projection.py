"""Random projection: of Φ itself (Johnson–Lindenstrauss), and of mapping 2 (mapping 3).

The slides give no constants. A Gaussian tail suggests k = (2/g²)·ln(1/εδ) for a cosine that may
move by g, which is γ for the first and γ/4 for the second. The exact laws decide if that is enough.
A point that fails with probability εδ gives error at most ε with probability 1 − δ, by Markov.
"""

import itertools
import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

from faithful_embedding.claims.bbv.landmark_trials import (
    assess,
    decide_trials,
    draw_trials,
    mapped,
    trained_separator,
)
from faithful_embedding.claims.bbv.projection_laws import (
    flip_probability,
    least_components,
    shrink_probability,
)
from faithful_embedding.claims.bbv.sweeps import EPSILON, sampled_rate
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.claims.findings import Findings, Settings
from faithful_embedding.claims.verdict import Verdict, decide
from faithful_embedding.concepts.base import Floats
from faithful_embedding.kernels.instances import Instance, slab
from faithful_embedding.kernels.margins import unit_rows
from faithful_embedding.kernels.sizes import landmarks_needed

JL, MAPPING_3 = "bbv.johnson-lindenstrauss", "bbv.mapping-3"
LAW_TOLERANCE = 0.03
GAMMA = 0.2
_PAIRS = 100
# Only at a margin this wide is mapping 3's k below the rank of landmarks that fit in a quick run.
_WIDE_MARGIN = 0.8


def law(claim: str, gamma: float) -> Callable[[int], float]:
    """The chance, at each k, that a point of the least margin is lost."""
    if claim == JL:
        return partial(flip_probability, gamma)
    return partial(shrink_probability, gamma / 2, gamma / 4)


def stated_components(claim: str, epsilon: float, gamma: float, delta: float) -> int:
    gap = gamma if claim == JL else gamma / 4
    return math.ceil(2 * math.log(1 / (epsilon * delta)) / gap**2)


def sizes(claim: str, delta: float) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "claim": claim,
            "gamma": gamma,
            "epsilon": epsilon,
            "least": least_components(law(claim, gamma), epsilon * delta),
            "stated": stated_components(claim, epsilon, gamma, delta),
            "landmarks": landmarks_needed(epsilon, gamma, delta),
        }
        for gamma, epsilon in itertools.product((0.1, GAMMA, 0.4), 1 / 10 ** np.arange(1, 9))
    )


def check_growth(claim: str, table: pd.DataFrame) -> Verdict:
    share = table.least / table.stated
    constant = 2 if claim == JL else 32
    detail = (
        f"The least k by the exact law, as a share of ({constant}/γ²)·ln(1/εδ); the largest over "
        f"{len(table)} settings with ε down to {table.epsilon.min():.0e}. The slack is "
        f"{1 / share.max():.2f}× to {1 / share.min():.2f}×."
    )
    return decide(claim, "exact-law/dimension", Evidence.exact(share.max()), "<=", 1, detail)


def check_separable_sample(table: pd.DataFrame, delta: float) -> Verdict:
    """At error 2ε, one for each step, a sample of size k holds a mistake with probability ≤ 2εk."""
    row = table.query("gamma == @GAMMA").sort_values("epsilon").iloc[0]
    detail = (
        f"A bound on the chance that a sample of size k = {row.least:,} is not separable, at "
        f"γ = {GAMMA} and ε = {row.epsilon:.0e}. It costs {row.landmarks:.1e} landmarks, "
        "and takes both steps to have succeeded, which has probability at least 1 − 2δ."
    )
    most = 2 * row.epsilon * row.least
    chance = Evidence(most, 0, most)
    return decide(
        MAPPING_3,
        "exact-law/separable-sample",
        chance,
        "<=",
        delta,
        detail,
        "A smaller ε would settle it.",
    )


def projected_cosines(cosine: float, size: int, draws: int, rng: np.random.Generator) -> Floats:
    """Put pairs through mapping 3. Pairs in orthogonal planes are projected independently."""
    pairs = block_diag(*[[[1, 0], [cosine, math.sqrt(1 - cosine**2)]]] * _PAIRS)
    images = unit_rows(np.vstack([mapped(pairs, pairs, 3, size, rng) for _ in range(draws)]))
    return np.asarray((images[::2] * images[1::2]).sum(axis=1))


def check_law(claim: str, draws: int, rng: np.random.Generator) -> tuple[Verdict, pd.DataFrame]:
    gamma, components = GAMMA if claim == JL else _WIDE_MARGIN, (2, 8, 32, 64, 128, 190)
    cosine, threshold = (gamma, 0.0) if claim == JL else (gamma / 2, gamma / 4)
    sampled = pd.DataFrame(
        {"components": k} | vars(sampled_rate(projected_cosines(cosine, k, draws, rng) < threshold))
        for k in components
    )
    exact = pd.DataFrame({"components": range(2, 256)})
    table = exact.assign(exact=exact.components.map(law(claim, gamma))).merge(sampled, how="left")
    gap = Evidence.largest(*(_gap(row) for _, row in table.dropna().iterrows()))
    detail = (
        f"The largest gap between the exact law and {draws * _PAIRS:,} projections by "
        f"KernelFeatures, at each of {len(components)} sizes below the rank."
    )
    verdict = decide(claim, "exact-law/sampled", gap, "<=", LAW_TOLERANCE, detail)
    return verdict, table.assign(claim=claim, gamma=gamma)


def _gap(row: pd.Series) -> Evidence:
    under, over = row.exact - row.high, row.low - row.exact
    return Evidence(abs(row.measured - row.exact), max(under, over, 0), -min(under, over))


def project_directly(
    instance: Instance, size: int, trials: int, rng: np.random.Generator
) -> pd.DataFrame:
    """The features Φ(x)·rⁱ for Gaussian rⁱ, which need Φ itself."""
    rows = []
    for _ in range(trials):
        directions = rng.standard_normal((len(instance.separator), size))
        features = instance.points @ directions
        separators = {
            "witness": instance.separator @ directions,
            "trained": trained_separator(instance, features, rng),
        }
        rows += [
            {"separator": name} | assess(instance, features, vector, 0)
            for name, vector in separators.items()
        ]
    return pd.DataFrame(rows)


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    delta, draws = settings.delta, settings.repeats(settings.trials)
    verdicts, needed, laws = [], {}, []
    for claim in (JL, MAPPING_3):
        needed[claim] = sizes(claim, delta)
        verdict, table = check_law(claim, settings.repeats(100), rng)
        verdicts += [check_growth(claim, needed[claim]), verdict]
        laws.append(table)
    verdicts.append(check_separable_sample(needed[MAPPING_3], delta))

    size = stated_components(JL, EPSILON, GAMMA, delta)
    trials = project_directly(slab(GAMMA, 400, 1500, rng), size, draws, rng)
    verdicts += decide_trials(JL, trials, EPSILON, delta, f"at γ = {GAMMA} and k = {size}")

    instance = slab(_WIDE_MARGIN, 400, 1500, rng)
    landmarks = landmarks_needed(EPSILON, _WIDE_MARGIN, delta)
    size = least_components(law(MAPPING_3, _WIDE_MARGIN), EPSILON * delta)
    trials = draw_trials(instance, landmarks, draws, rng, size)
    setting = (
        f"at margin γ/4, for γ = {_WIDE_MARGIN} and k = {size}, from d = {landmarks} landmarks of "
        f"which at least {trials.distinct.min()} were distinct"
    )
    verdicts += decide_trials(MAPPING_3, trials, EPSILON, delta, setting)
    return Findings(
        verdicts,
        {
            "sizes": pd.concat(needed.values()),
            "laws": pd.concat(laws).assign(allowed=EPSILON * delta),
        },
    )
