"""The two papers meet: both read-outs are mappings of the dual representation's kernel."""

import numpy as np
import pandas as pd

import faithful_embedding as fe
from faithful_embedding.arrays import Floats
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.kinds.halfspaces import Halfspaces
from faithful_embedding.concepts.kinds.intervals import Intervals
from faithful_embedding.concepts.kinds.trees import Trees
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.embedding.hebb import hebb_scores
from faithful_embedding.embedding.readouts.ridge import RidgeReadout
from faithful_embedding.embedding.representation import dual_representation
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import Verdict, decide
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.represent import represent
from faithful_replication.pipeline.sample import Draw

CLAIM = Claim(
    "new.bridge",
    "Hebb is mapping 1, and ridge is regression on mapping 2",
    figure="equalities",
    place=40,
)

_SIZE = 256
_ROUNDING = 1e-8


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    classes = {"intervals": Intervals(), "half-spaces in R³": Halfspaces(3), "trees": Trees()}
    verdicts, parts = [], []
    for name, concepts in classes.items():
        decided, scores = check(name, concepts, rng)
        verdicts += decided
        parts.append(scores)
    return Findings(verdicts, {"scores": pd.concat(parts)})


def check(
    name: str, concepts: ConceptClass, rng: np.random.Generator
) -> tuple[list[Verdict], pd.DataFrame]:
    """A verdict for each read-out, and some of its scores both ways."""
    verdicts, parts = [], []
    for readout, (mapping, ours, theirs) in _both_ways(concepts, rng).items():
        gap = Evidence.exact(np.abs(ours - theirs).max() / np.abs(ours).max())
        detail = (
            "The figure is the largest relative difference between the read-out's scores and "
            f"those from mapping {mapping}, at M = {_SIZE}."
        )
        unit = "largest relative gap between scores"
        verdicts.append(decide(CLAIM, f"{name}/{readout}", gap, "<=", _ROUNDING, detail, unit=unit))
        pairs = {"embedding": np.diag(ours), "mapping": np.diag(theirs)}
        parts.append(pd.DataFrame({"family": name, "readout": readout, **pairs}))
    return verdicts, pd.concat(parts)


def _both_ways(
    concepts: ConceptClass, rng: np.random.Generator
) -> dict[str, tuple[int, Floats, Floats]]:
    from sklearn.linear_model import Ridge

    seen = represent(concepts, Draw.of(concepts, _SIZE, rng))
    basis, labels = seen.draw.basis, seen.direct.unpack()
    # Scaled so that the linear kernel is K̂(x, x′) = ⟨x, x′⟩/M.
    landmarks = dual_representation(concepts, basis.inputs, basis.hypotheses).unpack() / _SIZE**0.5
    tests = seen.dual.unpack() / _SIZE**0.5
    first, second = (
        fe.KernelFeatures("linear", mapping=mapping, landmarks=landmarks).fit(landmarks)
        for mapping in (1, 2)
    )
    hebb = hebb_scores(concepts, basis, seen.direct, seen.dual) / _SIZE
    readout = RidgeReadout(concepts, basis, rng)
    regression = Ridge(alpha=readout.penalty / _SIZE, fit_intercept=False)
    regression.fit(second.transform(landmarks), labels.T)
    return {
        "hebb": (1, hebb, labels @ first.transform(tests).T),
        "ridge": (
            2,
            readout.scores(seen.direct, seen.dual),
            regression.predict(second.transform(tests)).T,
        ),
    }


TABLES = {
    "scores": Table(
        "Class, read-out and test pair, at M = 256",
        {
            "family": "the class's name",
            "readout": "`hebb` or `ridge`",
            "embedding": "the read-out's score; Hebb's is divided by M",
            "mapping": (
                "the same score by way of landmarks, from mapping 1 for Hebb and from regression "
                "on mapping 2 for ridge"
            ),
        },
    ),
}
