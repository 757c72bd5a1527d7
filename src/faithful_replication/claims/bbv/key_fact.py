"""The key fact, its potential argument, and mappings 1 and 2, on problems of known margin."""

import numpy as np
import pandas as pd

from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.kernels.sizes import landmarks_needed
from faithful_replication.claims.bbv import mapping_1, mapping_2
from faithful_replication.claims.bbv.coupons import SMALLEST, unseen_mass_curve
from faithful_replication.claims.bbv.instances import Instance, atoms, fan, from_gram, slab
from faithful_replication.claims.bbv.landmark_trials import decide_space, draw_trials
from faithful_replication.claims.bbv.potential import check_potential
from faithful_replication.claims.bbv.sweeps import EPSILON, TAIL, least_size, rates_by
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import Verdict, decide
from faithful_replication.descriptions import Table

CLAIM = Claim(
    "bbv.key-fact",
    "The landmarks' span holds a separator of margin γ/2",
    figure="key-fact",
    place=70,
)

_FEATURES = (4, 10, 25, 60, 150, 400, 1000)


def threes_and_eights() -> Instance:
    """Real images, under the RBF kernel with scikit-learn's usual width."""
    from sklearn.datasets import load_digits
    from sklearn.metrics.pairwise import rbf_kernel

    images, digits = load_digits(return_X_y=True)
    chosen = np.isin(digits, [3, 8])
    gram = rbf_kernel(images[chosen], gamma=1 / (images.shape[1] * images.var()))
    return from_gram("digits-3-8", gram, np.where(digits[chosen] == 3, 1.0, -1.0))


def check_exactly(count: int, delta: float) -> tuple[Verdict, pd.DataFrame]:
    instance = atoms(count, TAIL * EPSILON)
    stated = landmarks_needed(EPSILON, instance.margin, delta)
    exact = unseen_mass_curve(instance, EPSILON, max(stated, 20 * count))
    least = least_size(exact, delta)
    detail = (
        f"The figure is the exact probability of failure with the slides' d = {stated:,} "
        f"landmarks, for γ = {instance.margin:.2g} and ε = {EPSILON}. The least d that works is "
        f"{least}, so the slides ask for {stated / least:.0f} times as many as are needed."
    )
    if exact[stated] == 0:
        detail += f" The probability is below {SMALLEST:.0e}."
    evidence = Evidence.exact(exact[stated])
    curve = pd.DataFrame({"landmarks": range(len(exact)), "exact": exact})
    return (
        decide(
            CLAIM,
            f"{instance.name}/exact",
            evidence,
            "<=",
            delta,
            detail,
            unit="chance of a draw that breaks it",
        ),
        curve.assign(instance=instance.name, stated=stated, least=least, delta=delta),
    )


def least_landmarks(delta: float) -> pd.DataFrame:
    """The exact threshold on atoms beside the slides' d, as γ and ε vary."""
    rows = []
    for epsilon in (0.2, 0.1, 0.05):
        for count in (6, 12, 25, 50, 100, 200, 400):
            instance = atoms(count, TAIL * epsilon)
            stated = landmarks_needed(epsilon, instance.margin, delta)
            least = least_size(unseen_mass_curve(instance, epsilon, stated // 4), delta)
            rows.append((epsilon, instance.margin, least, stated))
    return pd.DataFrame(rows, columns=["epsilon", "gamma", "least", "stated"])


def sweep_margins(
    instance: Instance, stated: int, trials: int, rng: np.random.Generator
) -> list[pd.DataFrame]:
    """Mappings 1 and 2 with fewer landmarks than the slides' d, and mapping 3 down from that d."""
    return [
        *(draw_trials(instance, size, trials, rng) for size in _FEATURES if size < stated),
        *(draw_trials(instance, stated, trials, rng, size) for size in _FEATURES),
    ]


def check_trials(trials: pd.DataFrame, delta: float) -> list[Verdict]:
    """Decide the three claims from draws of one number of landmarks on one instance."""
    return [
        *decide_space(CLAIM, "span", "γ/2", trials, delta),
        *mapping_1.check(trials, delta),
        *mapping_2.check(trials, delta),
    ]


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    delta = settings.delta
    hard = [atoms(count, TAIL * EPSILON) for count in (25, 100)]
    natural = [slab(0.2, 100, 300, rng), threes_and_eights()]
    verdicts, curves, paths, sweep, margins = [], [], [], [], []

    for instance in hard:
        verdict, curve = check_exactly(len(instance.points), delta)
        verdicts.append(verdict)
        curves.append(curve)
        sizes = np.linspace(0.5, 1.1, 5) * curve.least[0]
        sweep += [draw_trials(instance, round(size), settings.repeats(50), rng) for size in sizes]

    for instance in [*hard, *natural]:
        stated = landmarks_needed(EPSILON, instance.margin, delta)
        trials = draw_trials(instance, stated, settings.repeats(settings.trials), rng)
        verdicts += check_trials(trials, delta)
        margins += [trials, *sweep_margins(instance, stated, settings.repeats(8), rng)]

    for instance in [fan(81), hard[0], natural[1]]:
        stated = landmarks_needed(EPSILON, instance.margin, delta)
        decided, path = check_potential(instance, stated, settings.repeats(20), rng)
        verdicts += decided
        paths.append(path)

    swept = pd.concat(sweep).eval(f"failed = error > {EPSILON}")
    tables = {
        "exact": pd.concat(curves),
        "sweep": rates_by(swept, ["instance", "landmarks", "space", "separator"]),
        "thresholds": least_landmarks(delta),
        "margins": pd.concat(margins).assign(epsilon=EPSILON),
        "potential": pd.concat(paths),
    }
    return Findings(verdicts, tables)


TABLES = {
    "exact": Table(
        "Atoms instance and number of landmarks",
        {
            "instance": "the instance's name",
            "landmarks": "how many are drawn",
            "exact": "the exact chance that they miss points of total probability above ε = 0.1",
            "stated": "how many landmarks the slides ask for",
            "least": "the least number from which that chance is at most δ",
            "delta": "δ",
        },
    ),
    "thresholds": Table(
        "ε and atoms instance",
        {
            "epsilon": "ε",
            "gamma": "γ",
            "least": "the least number of landmarks that fails with chance at most δ, exactly",
            "stated": "the number that the slides ask for",
        },
    ),
    "margins": Table(
        "Draw of landmarks, space and separator",
        {
            "instance": "the instance's name",
            "gamma": "its γ",
            "space": (
                "`span` (the kernel's own space, with the separator in the landmarks' span), "
                "`mapping 1`, `mapping 2` or `mapping 3`"
            ),
            "landmarks": "how many were drawn, with repeats",
            "distinct": "how many of them differ",
            "features": (
                "the dimension after projection for mapping 3; otherwise equal to `landmarks`"
            ),
            "separator": "the `witness`, or an SVM `trained` on 1,000 fresh examples",
            "error": (
                "the probability of the points whose margin is at or below the claimed one, "
                "which is γ/2 for the span and mapping 2, 0 for mapping 1 and γ/4 for mapping 3"
            ),
            "kept": "the margin that all but a share ε of the points reach, in units of γ",
            "epsilon": "that ε",
            "score_gap": (
                "the largest gap between the witness's score in this space and in the kernel's "
                "own, even on a `trained` row; 0 but for rounding, except under mapping 3"
            ),
        },
    ),
    "sweep": Table(
        "Atoms instance, number of landmarks, space and separator",
        {
            "instance": "the instance's name",
            "landmarks": "how many were drawn",
            "space, separator": "as in `margins.parquet`, without mapping 3",
            "measured, low, high": (
                "the share of draws whose error at the claimed margin is above ε = 0.1, and its "
                "limits"
            ),
        },
    ),
    "potential": Table(
        "Useful landmark in an instance's run with the most of them, after a row for the start",
        {
            "instance": "the instance's name",
            "potential": (
                "the squared length of the true separator's part outside the landmarks' span; it "
                "starts at 1"
            ),
            "spent": (
                "the least by which the proof says it has fallen, (γ/2)² for each useful "
                "landmark so far; a landmark is useful if its dot product with that part is at "
                "least γ/2 in size"
            ),
        },
    ),
}
