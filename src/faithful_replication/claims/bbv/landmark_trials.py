"""One draw of landmarks, and how the witness and a trained SVM then do under each mapping."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

import faithful_embedding as fe
from faithful_embedding.arrays import Floats
from faithful_embedding.diagnosis.evidence import Evidence, clean_trials_needed
from faithful_embedding.kernels.margins import margins, unit_rows
from faithful_replication.claims.bbv.instances import Instance
from faithful_replication.claims.bbv.sweeps import EPSILON, sampled_rate
from faithful_replication.claims.bbv.witness import kept_margin, witness_weights
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.verdict import Verdict, decide

EXAMPLES = 1000
# The margin that each space is claimed to keep, as a share of γ. "span" is Φ's own space.
CLAIMED_SHARE = {"span": 1 / 2, "mapping 1": 0, "mapping 2": 1 / 2, "mapping 3": 1 / 4}

Row = dict[str, object]


def mapped(
    points: Floats,
    landmarks: Floats,
    mapping: int,
    components: int | None = None,
    rng: np.random.Generator | None = None,
) -> Floats:
    """The features of points Φ(x), of which `KernelFeatures` uses only dot products."""
    features = fe.KernelFeatures(
        "linear", mapping=mapping, landmarks=landmarks, n_components=components, random_state=rng
    )
    return np.asarray(features.fit(landmarks).transform(points))


def trained_separator(instance: Instance, features: Floats, rng: np.random.Generator) -> Floats:
    """A soft-margin SVM through the origin, from a labelled sample that is drawn afresh."""
    from sklearn.svm import LinearSVC

    rows, counts = np.unique(instance.draw(EXAMPLES, rng), return_counts=True)
    svm = LinearSVC(fit_intercept=False, dual=False, tol=1e-3)
    svm.fit(unit_rows(features[rows]), instance.labels[rows], sample_weight=counts)
    return np.asarray(svm.coef_[0])


def _trial(
    instance: Instance,
    size: int,
    spaces: Sequence[str],
    components: int | None,
    rng: np.random.Generator,
) -> list[Row]:
    # A repeated landmark adds nothing to the span, and to mapping 1 only a repeated coordinate.
    # So each is used once, and that coordinate is scaled by √repeats, which is an isometry.
    rows, counts = np.unique(instance.draw(size, rng), return_counts=True)
    landmarks = instance.points[rows]
    alpha = witness_weights(landmarks @ landmarks.T, instance.heights[rows])

    def witnessed(space: str) -> tuple[Floats, Floats]:
        if space == "span":
            return instance.points, alpha @ landmarks
        features = mapped(instance.points, landmarks, int(space[-1]), components, rng)
        if space == "mapping 1":
            return features * np.sqrt(counts), alpha / np.sqrt(counts)
        return features, alpha @ features[rows]

    outcomes: list[Row] = []
    for space in spaces:
        features, witness = witnessed(space)
        separators = {"witness": witness}
        if space != "span":
            separators["trained"] = trained_separator(instance, features, rng)
        gap = np.abs(features @ witness - instance.points @ (alpha @ landmarks)).max()
        shared = {"space": space, "landmarks": size, "distinct": len(rows), "score_gap": gap}
        outcomes += [
            shared | {"separator": name} | assess(instance, features, vector, CLAIMED_SHARE[space])
            for name, vector in separators.items()
        ]
    return outcomes


def draw_trials(
    instance: Instance,
    size: int,
    trials: int,
    rng: np.random.Generator,
    components: int | None = None,
) -> pd.DataFrame:
    """Independent draws of `size` landmarks: for mapping 3 if `components` is given."""
    spaces = ["mapping 3"] if components else ["span", "mapping 1", "mapping 2"]
    rows = (row for _ in range(trials) for row in _trial(instance, size, spaces, components, rng))
    return pd.DataFrame(rows).assign(features=components or size)


def assess(instance: Instance, features: Floats, separator: Floats, share: float) -> Row:
    """The exact error at margin share·γ, and the margin that all but ε keep, in units of γ."""
    in_gammas = margins(features, instance.labels, separator) / instance.margin
    return {
        "instance": instance.name,
        "gamma": instance.margin,
        "error": instance.masses[in_gammas <= share].sum(),
        "kept": kept_margin(in_gammas, instance.masses, EPSILON),
    }


def _failure_rate(failed: pd.Series, separator: str) -> Evidence:
    """A learner that misses a separator does not show that there is none."""
    rate = sampled_rate(failed)
    return rate.upper_only() if separator == "trained" else rate


def decide_space(
    claim: Claim, space: str, margin: str, trials: pd.DataFrame, delta: float
) -> list[Verdict]:
    """A claim on one space, from draws of one number of landmarks on one instance."""
    gamma, size = trials.iloc[0][["gamma", "landmarks"]]
    setting = f"at margin {margin}, for γ = {gamma:.2g} and d = {size:,}"
    return decide_trials(claim, trials[trials.space == space], EPSILON, delta, setting)


def decide_trials(
    claim: Claim, trials: pd.DataFrame, allowed: float, delta: float, setting: str
) -> list[Verdict]:
    """With probability 1 − δ the error is at most `allowed`: one row for each kind of separator."""
    return [
        decide(
            claim,
            f"{instance}/{separator}",
            _failure_rate(own.error > allowed, separator),
            "<=",
            delta,
            f"The figure is the share of {len(own)} draws whose error is above {allowed:g} "
            f"{setting}. The largest error was {own.error.max():.3g}, and the median draw kept a "
            f"margin of {own.kept.median():.2f}γ.",
            f"{clean_trials_needed(delta)} trials with no failure would settle it.",
            unit="share of draws that break it",
        )
        for (instance, separator), own in trials.groupby(["instance", "separator"], sort=False)
    ]
