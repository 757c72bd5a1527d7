"""The stand-alone checks of Tishby and Troyansky, each with a planted fault that flips it."""

import numpy as np
import pandas as pd
import pytest

import faithful_embedding as fe
from faithful_embedding.concepts.kinds.parity import Parity
from faithful_embedding.diagnosis.vc import searched_dimensions
from faithful_replication.claims.findings import Settings
from faithful_replication.claims.small_classes import all_functions_on
from faithful_replication.claims.tt import (
    bridge,
    counterexample,
    efficient_learning,
    informative,
    learners,
    remark_1,
    theorem_3,
)
from faithful_replication.claims.tt import parity as parity_claim
from faithful_replication.claims.tt.family import Family

QUICK = Settings(effort=0.02)


def test_the_counterexamples(rng):
    findings = counterexample.run(QUICK, rng)
    theorem = {v.subject: v.verdict for v in findings.verdicts if v.claim == "tt.theorem-5"}
    on_delta = [theorem.pop(subject) for subject in list(theorem) if subject.endswith("/delta")]
    assert on_delta == ["fails", "fails", "fails", "inconclusive", "fails"]
    assert theorem == {
        "5 × 5 class": "fails",
        "4 × 5 class": "fails",
        "intervals on 8 points": "fails",
        "thresholds on 8 points": "holds",
        "intervals by quadrature": "fails",
    }
    assert (findings.tables["by_hand"].query("matrix == 'A Aᵀ A'").entry > 0).all()
    # The shells add up to the closed-form margin, which is negative inside the short interval.
    for (_, margin), shells in findings.tables["shells"].groupby(["x", "margin"]):
        summed = np.average(2 * shells.rho * (2 * shells.agreement - 1), weights=shells.members)
        assert summed == pytest.approx(margin, abs=0.02)
    assert findings.tables["shells"].margin.min() < 0


def test_theorem_3_fails_as_printed_and_assouad_can_fail(rng):
    cube = searched_dimensions(all_functions_on(3), rng)
    assert (cube.direct, cube.dual, theorem_3.check_dimensions("s", cube).verdict) == (
        3,
        1,
        "fails",
    )
    assert theorem_3.check_assouad(pd.DataFrame({"direct": [3], "dual": [1]})).verdict == "holds"
    assert theorem_3.check_assouad(pd.DataFrame({"direct": [4], "dual": [1]})).verdict == "fails"


def test_random_matrices_parity_and_boxes(rng):
    findings = informative.run(QUICK, rng)
    random, parity, families = (findings.tables[key] for key in ("random", "parity", "families"))
    assert (random["size"] * random.sigma)[1:].tolist() == pytest.approx(
        [0.37, 0.43, 0.47], abs=0.04
    )
    assert parity.sigma.tolist() == pytest.approx((2**parity.bits - 1) / 4 ** (parity.bits + 1))
    boxes = families[families.family == "boxes by dimension"]
    assert (boxes.low <= 6.0 ** -boxes["size"] - 9.0 ** -boxes["size"]).all()
    assert {v.verdict for v in findings.verdicts if v.claim in ("tt.remark-1", "tt.parity")} == {
        "holds"
    }
    rows = {(v.claim, v.subject.split(" by ")[0]): v for v in findings.verdicts}
    assert (
        rows["tt.conjecture", "boxes of volume ½"].measured
        < 2
        < rows["tt.conjecture", "boxes"].measured
    )
    efficient = [rows["tt.efficient-learning", name] for name in ("half-spaces", "DNF", "parity")]
    assert [row.verdict for row in efficient] == ["holds", "fails", "not-applicable"]

    faulty = remark_1.check(random.assign(sigma=0.02, found=1))
    assert [v.verdict for v in faulty] == ["fails", "inconclusive"]
    assert parity_claim.check(parity.assign(sigma=0.02)).verdict == "fails"


def test_a_learner_that_ignores_its_sample_breaks_the_vc_bound(rng):
    concepts = fe.concept_class("intervals")
    errors = np.array([learners.worst_consistent(concepts, rng) for _ in range(60)])
    bound = learners.blumer_bound(learners.EXAMPLES, 2, 0.05)
    assert learners.learnability("s", errors, bound, 0.05).verdict == "holds"
    stuck = np.repeat(errors[:, :1], len(bound), axis=1)
    assert learners.learnability("s", stuck, bound, 0.05).verdict == "fails"


def test_the_bridge_needs_the_same_kernel_on_both_sides(rng, monkeypatch):
    assert {v.verdict for v in bridge.run(QUICK, rng).verdicts} == {"holds"}
    features = fe.KernelFeatures
    monkeypatch.setattr(fe, "KernelFeatures", lambda _, **rest: features("rbf", **rest))
    assert {v.verdict for v in bridge.run(QUICK, rng).verdicts} == {"fails"}


def test_parity_never_passes_for_efficient_even_if_called_natural(rng):
    family = Family("parity", "bits", Parity, (2, 5, 8))
    verdict, members = efficient_learning.check_family(family, 1024, rng)
    assert verdict.verdict == "inconclusive" and verdict.measured > efficient_learning.ERROR
    assert members[-1][3] > 2**8
