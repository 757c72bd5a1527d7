"""Learning from examples: Theorem 2, and both routes round Theorem 4's diagram."""

import math

import numpy as np
import pandas as pd

from faithful_embedding.arrays import Floats
from faithful_embedding.concepts.base import ConceptClass, Transposed
from faithful_embedding.concepts.kinds.boxes import Boxes
from faithful_embedding.concepts.kinds.halfspaces import Halfspaces
from faithful_embedding.concepts.kinds.intervals import Intervals
from faithful_embedding.diagnosis.distances import Metric
from faithful_embedding.diagnosis.evidence import Evidence, clean_trials_needed
from faithful_embedding.diagnosis.vc import vc_dimensions
from faithful_embedding.embedding.embedding import Embedding
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import Verdict, decide
from faithful_replication.descriptions import Table

CLAIM = Claim(
    "tt.learnability",
    "Finite VC dimension makes the direct and dual problems learnable",
    figure="learnability",
    place=20,
)

EXAMPLES = np.array([8, 16, 32, 64, 128, 256, 512])
_POOL = 4096
_FEATURES = 512


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    classes = {
        "intervals": Intervals(),
        "half-spaces in R³": Halfspaces(3),
        "boxes in R²": Boxes(2),
    }
    verdicts, curves, routes = [], [], []
    for name, concepts in classes.items():
        dimensions = vc_dimensions(concepts, rng)
        problems = [
            ("direct", concepts, dimensions.direct),
            ("dual", Transposed(concepts), dimensions.dual),
        ]
        for problem, view, dimension in problems:
            errors = np.array([worst_consistent(view, rng) for _ in range(settings.trials)])
            bound = blumer_bound(EXAMPLES, dimension, settings.delta)
            verdicts.append(learnability(f"{name}/{problem}", errors, bound, settings.delta))
            low, median, high = np.quantile(errors, [0.05, 0.5, 0.95], axis=0)
            curve = {
                "examples": EXAMPLES,
                "error": median,
                "low": low,
                "high": high,
                "bound": bound,
            }
            curves.append(pd.DataFrame({"family": name, "problem": problem, **curve}))
        routes.append(_both_routes(concepts, settings.repeats(24, 3), rng).assign(family=name))
    return Findings(verdicts, {"curves": pd.concat(curves), "routes": pd.concat(routes)})


def blumer_bound(examples: Floats, dimension: int, delta: float) -> Floats:
    """Blumer, Ehrenfeucht, Haussler and Warmuth's bound on any consistent hypothesis's error."""
    growth = dimension * np.log2(2 * math.e * examples / dimension)
    return np.asarray(2 * (growth + math.log2(2 / delta)) / examples)


def worst_consistent(concepts: ConceptClass, rng: np.random.Generator) -> Floats:
    """At each sample size, the error of the worst hypothesis in a pool that fits the sample."""
    pool, sample = concepts.sample_hypotheses(_POOL, rng), concepts.sample_inputs(EXAMPLES[-1], rng)
    labels = concepts.packed_labels(pool, sample).unpack()  # the first of the pool is the target
    errors = Metric(concepts, 2**14, rng)(pool[:1], pool)[0]
    return np.array([errors[(labels[:, :m] == labels[0, :m]).all(axis=1)].max() for m in EXAMPLES])


def learnability(subject: str, errors: Floats, bound: Floats, delta: float) -> Verdict:
    rates = [Evidence.rate(int(over), len(errors)) for over in (errors > bound).sum(axis=0)]
    detail = (
        f"Among {_POOL:,} hypotheses, we take the worst one that fits the sample. The figure is "
        "how often its error exceeds the bound of Blumer, Ehrenfeucht, Haussler and Warmuth, at "
        f"the worst sample size up to {EXAMPLES[-1]}. No error was more than "
        f"{(errors / bound).max():.2g} times the bound."
    )
    remedy = f"At least {clean_trials_needed(delta)} trials would settle it."
    return decide(
        CLAIM,
        subject,
        Evidence.largest(*rates),
        "<",
        delta,
        detail,
        remedy,
        unit="share of samples that break it",
    )


def _both_routes(concepts: ConceptClass, targets: int, rng: np.random.Generator) -> pd.DataFrame:
    """Learn in the class itself, or embed the sample first and learn a half-space."""
    from sklearn.linear_model import Perceptron
    from sklearn.svm import SVC

    embedding = Embedding.draw(concepts, _FEATURES, seed=int(rng.integers(2**32)))
    pool, tests = concepts.sample_hypotheses(4 * _POOL, rng), concepts.sample_inputs(1024, rng)
    embedded_tests, rows = embedding.dual(tests).astype(float), []
    for _ in range(targets):
        target, sample = (
            concepts.sample_hypotheses(1, rng),
            concepts.sample_inputs(EXAMPLES[-1], rng),
        )
        truth, given = concepts.labels(target, tests)[0], concepts.labels(target, sample)[0]
        features = embedding.dual(sample).astype(float)
        mistakes = concepts.packed_labels(pool, sample).unpack() != given
        for m in EXAMPLES[::2]:
            best = pool[[mistakes[:, :m].sum(axis=1).argmin()]]
            guesses = {"proper learner": concepts.labels(best, tests)[0]}
            for name, model in [
                ("perceptron", Perceptron(tol=None, max_iter=50)),
                ("SVM", SVC(kernel="linear")),
            ]:
                one_label = (given[:m] == given[0]).all()
                guesses[name] = (
                    given[:1]
                    if one_label
                    else model.fit(features[:m], given[:m]).predict(embedded_tests)
                )
            rows += [(m, name, np.mean(guess != truth)) for name, guess in guesses.items()]
    return pd.DataFrame(rows, columns=["examples", "learner", "error"])


TABLES = {
    "curves": Table(
        "Class, problem and number of examples",
        {
            "family": "the class's name",
            "problem": "`direct` or `dual`",
            "examples": "the number of labelled examples",
            "error": (
                "the median, over trials, of the error of the worst of 4,096 random hypotheses "
                "that fits every example"
            ),
            "low, high": (
                "the 5% and 95% quantiles of that error over trials, not confidence limits"
            ),
            "bound": (
                "Blumer, Ehrenfeucht, Haussler and Warmuth's bound on that error; it can exceed 1"
            ),
        },
    ),
    "routes": Table(
        "Class, random target, number of examples and learner",
        {
            "family": "the class's name",
            "examples": "the number of labelled examples",
            "learner": (
                "`proper learner` (the best fit among 16,384 hypotheses of the class), or a "
                "`perceptron` or linear `SVM` on the labels that 512 random hypotheses give each "
                "input"
            ),
            "error": "its error on 1,024 test inputs",
        },
    ),
}
