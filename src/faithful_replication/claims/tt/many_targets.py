"""One embedding for many targets, beside one SVM for each (Section 5)."""

import numpy as np
import pandas as pd

from faithful_embedding.concepts.kinds.halfspaces import Halfspaces
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.embedding.embedding import Embedding
from faithful_embedding.signs.product import sign_product
from faithful_replication.claims import units
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import measured
from faithful_replication.descriptions import Table

CLAIM = Claim(
    "tt.many-dichotomies",
    "One embedding serves many targets cheaply",
    figure="many-targets",
    place=220,
    has_bound=False,
)

_SIZE = 1024  # M, the labelled examples of each target, and the test inputs
_EIGH_COST = 5  # multiply-adds of a symmetric eigendecomposition, as a multiple of M³


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    from sklearn.svm import SVC

    concepts = Halfspaces(10, decay=1)
    embedding = Embedding.draw(concepts, _SIZE, seed=int(rng.integers(2**32)))
    targets = concepts.sample_hypotheses(settings.repeats(256, 16), rng)
    tests = concepts.sample_inputs(_SIZE, rng)
    truth, examples = concepts.labels(targets, tests), embedding.dual(embedding.basis_inputs)

    gram, across = (
        sign_product(rows, examples) / _SIZE for rows in (examples, embedding.dual(tests))
    )
    machines = [SVC(kernel="precomputed", C=100).fit(gram, y) for y in embedding.direct(targets)]
    svm_errors = (np.array([svm.predict(across) for svm in machines]) != truth).mean(axis=1)
    # A step of the solver updates M gradients from two kernel columns.
    svm_work = np.array([(2 * int(svm.n_iter_[0]) + len(svm.support_)) * _SIZE for svm in machines])

    kernel, product = _SIZE**3, np.full(len(targets), _SIZE**2)
    hebb, ridge = (
        (embedding.scores(targets, tests, readout) * truth <= 0).mean(axis=1)
        for readout in ("hebb", "ridge")
    )
    # For each method: errors, the work done once, and the work done for each target.
    methods = {
        "hebb": (hebb, kernel, product),
        "ridge": (ridge, (1 + _EIGH_COST) * kernel, 4 * product),
        "SVMs with one kernel": (svm_errors, 2 * kernel, svm_work),
        "separate SVMs": (svm_errors, 0, 2 * kernel + svm_work),
    }
    verdicts, parts = [], []
    counts = np.arange(1, len(targets) + 1)
    for name, (errors, once, each) in methods.items():
        work = (once + np.cumsum(each)) / counts
        parts.append(
            pd.DataFrame({"method": name, "targets": counts, "error": errors, "work": work})
        )
        detail = (
            f"The figure is the mean error on {len(targets)} skewed half-spaces in R¹⁰, each "
            f"learnt from {_SIZE:,} examples. One target alone costs {work[0]:.2g} multiply-adds. "
            f"If all are learnt together, each costs {work[-1]:.2g}."
        )
        verdicts.append(
            measured(
                CLAIM,
                f"many targets/{name}",
                Evidence.mean_share(errors),
                detail,
                unit=units.PAIRS_WRONG,
            )
        )
    return Findings(verdicts, {"work": pd.concat(parts)})


TABLES = {
    "work": Table(
        "Method and number of targets, which are half-spaces to learn from the same 1,024 inputs",
        {
            "method": (
                "`hebb`, `ridge`, `SVMs with one kernel` (which share its values) or `separate "
                "SVMs`"
            ),
            "targets": "how many targets have been learned so far",
            "error": "the test error on the latest target alone",
            "work": (
                "the multiply-adds for each target so far, with the set-up shared among them; "
                "estimated by formula, not timed"
            ),
        },
    ),
}
