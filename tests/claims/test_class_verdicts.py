"""Each check on a class, as it comes out and with a planted fault that flips it."""

from collections import Counter
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import hadamard
from scipy.stats import binom

import faithful_embedding as fe
from faithful_embedding.claims.classes import curve, geometry, guarantees, identities, learning
from faithful_embedding.claims.classes.draws import Draw, Represented, curve_draws
from faithful_embedding.claims.classes.measurement import measure, paper_size
from faithful_embedding.claims.classes.trials import score_trial
from faithful_embedding.claims.classes.verification import verify
from faithful_embedding.claims.tt.small_classes import five_by_five
from faithful_embedding.concepts.thresholds import Thresholds
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.shares import Share
from faithful_embedding.embedding.vc import Dimensions
from faithful_embedding.signs.packed import pack

SIZES = [64, 256]
NO_TRIALS = pd.DataFrame()


def run_trials(cls, size, count=60):
    rng = np.random.default_rng(1)
    draws = (Draw.of(cls, size, rng).represent(cls) for _ in range(count))
    return pd.DataFrame(score_trial(cls, seen, rng) for seen in draws)


@cache
def staged(kind):
    """Every stage for one class. Its name is hidden from the checks."""
    cls, rng = fe.concept_class(kind), np.random.default_rng(0)
    options = {"delta": 0.05, "epsilon_fraction": 0.9, "max_size": 5000, "pilot_size": 4096}
    found = measure(cls, rng, sizes=SIZES, **options)
    trials = run_trials(cls, found.size) if found.in_reach else NO_TRIALS
    draws = [draw.represent(cls) for draw in curve_draws(cls, SIZES, 0.5, rng)]
    errors = curve.score_curve(cls, draws, 256, rng)
    rows = verify("s", cls, found, trials, errors, draws, 256, rng).verdicts
    verdicts = {row.claim + row.subject.removeprefix("s"): row.verdict for row in rows}
    return SimpleNamespace(
        cls=cls, found=found, trials=trials, draws=draws, curve=errors, verdicts=verdicts
    )


def scrambled(seen):
    noise = np.random.default_rng(0).choice([-1, 1], (len(seen.direct), seen.direct.length))
    return Represented(seen.draw, pack(noise), seen.dual)


@pytest.mark.parametrize(("dim", "size"), [(3, 2004), (5, 12_137), (10, 119_147), (20, 1_055_381)])
def test_the_papers_size_for_halfspaces(dim, size):
    sigma = fe.concept_class("halfspaces", dim=dim).metric_variance
    assert paper_size(dim, 2 * sigma, 0.05) == size


@pytest.mark.parametrize(
    "claim", ["tt.theorem-5", "tt.lemma-6", "tt.remark-1-no-variance", "tt.efficient-learning"]
)
@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("halfspaces", "holds"),
        ("parity", "holds"),
        ("intervals", "fails"),
        ("conjunctions", "fails"),
    ],
)
def test_the_finding(claim, kind, expected):
    assert staged(kind).verdicts[claim] == expected


@pytest.mark.parametrize(
    ("claim", "on_conjunctions", "on_parity"),
    [
        ("tt.proposition-1", "holds", "holds"),
        ("tt.theorem-3", "holds", "holds"),
        ("tt.theorem-4", "not-applicable", "holds"),
        ("tt.definition-7", "holds", "holds"),
        ("tt.definition-7-subsets", "fails", "fails"),
        ("tt.lemma-7", "holds", "holds"),
        ("tt.lemma-8", "fails", "holds"),
        ("tt.lemma-8-average", "holds", "holds"),
        ("tt.equation-9", "holds", "holds"),
        ("tt.theorem-5-metric", "holds", "holds"),
        ("tt.theorem-5-metric/angle", "fails", "holds"),
        ("tt.rotation", "fails", "fails"),
        ("tt.bayes-weights", "holds", "holds"),
        ("new.margin-bound", "holds", "holds"),
        ("new.learning-curve", "holds", "holds"),
        ("new.ridge", "holds", "not-applicable"),
    ],
)
def test_the_other_claims(claim, on_conjunctions, on_parity):
    assert staged("conjunctions").verdicts[claim] == on_conjunctions
    assert staged("parity").verdicts[claim] == on_parity


@pytest.mark.parametrize(
    "check",
    [guarantees.theorem_5, guarantees.lemma_6, guarantees.lemma_7, guarantees.theorem_5_metric],
)
def test_a_basis_that_is_too_small_fails(check):
    run = staged("parity")
    assert check("s", run.found, run_trials(run.cls, 8)).verdict == "fails"


def test_a_scrambled_representation_breaks_the_identities():
    run = staged("conjunctions")
    for check in (identities.equation_9, identities.lemma_8_average):
        assert check("s", run.cls, [scrambled(run.draws[0])]).verdict == "fails"


def test_theorem_4_fails_if_distances_move():
    run = staged("parity")
    moved = run.trials.assign(isometry_deviation=2 * run.found.epsilon)
    assert guarantees.theorem_4("s", run.found, moved).verdict == "fails"


def test_too_little_evidence_is_inconclusive_and_says_what_would_settle_it():
    run = staged("halfspaces")
    few = guarantees.theorem_5("s", run.found, run.trials.head(5))
    none = guarantees.theorem_5("s", run.found, NO_TRIALS)
    assert few.verdict == none.verdict == "inconclusive"
    assert "29 are needed" in few.detail
    assert "max_size" in none.detail


def test_estimated_dimensions_matter_only_where_the_verdict_turns_on_them():
    def verdict(run, trials):
        found = replace(run.found, dimensions=Dimensions(4, 4, "lower estimate"))
        return guarantees.theorem_5("s", found, trials).verdict

    parity, conjunctions = staged("parity"), staged("conjunctions")
    assert verdict(parity, parity.trials) == "holds"
    assert verdict(conjunctions, conjunctions.trials) == "fails"
    assert verdict(parity, run_trials(parity.cls, 8)) == "inconclusive"


def test_the_binomial_tail():
    k = np.arange(101)
    tails = [binom.pmf(k, 100, d / 200)[abs(2 * k - d) > 20].sum() for d in range(1, 101)]
    assert guarantees.binomial_tail(100, 0.1) == pytest.approx(max(tails))


def test_the_largest_gap_between_angle_and_distance():
    d = np.linspace(0, 1, 10_001)
    assert np.abs(geometry.angle(d) - d).max() == pytest.approx(0.10526, abs=1e-5)


def test_squared_distances_are_no_metric(rng):
    class Squared(Thresholds):
        def hypothesis_distances(self, first, second):
            return super().hypothesis_distances(first, second) ** 2

    assert geometry.proposition_1("s", Squared(), rng).verdict == "fails"


def test_definition_7_and_its_clause_can_come_out_the_other_way(rng):
    run = staged("parity")
    assert (
        geometry.definition_7("s", replace(run.found, variance=Share(0, 0, 0))).verdict == "fails"
    )
    # A ball can only ever refute the clause, so with none small enough the verdict is open.
    wide = geometry.shrinking_balls(run.cls, rng).query("mass == 1")
    assert geometry.definition_7_subsets("s", run.found, wide).verdict == "inconclusive"


def test_a_true_rotation_passes(rng):
    cls, everything = fe.LabelMatrix(hadamard(64)), np.arange(64)
    seen = Draw(Basis(everything, everything), everything, everything, whole=True).represent(cls)
    assert learning.rotation("s", curve.score_curve(cls, [seen] * 3, 64, rng)).verdict == "holds"


@pytest.mark.parametrize(
    ("kind", "options", "rank"), [("thresholds", {}, 2.4), ("halfspaces", {"dim": 10}, 13)]
)
def test_stable_ranks(kind, options, rank, rng):
    cls = fe.concept_class(kind, **options)
    errors = curve.score_curve(cls, [Draw.of(cls, 2048, rng).represent(cls)], 2048, rng)
    assert errors.stable_rank[0] == pytest.approx(rank, rel=0.08)


def test_faults_in_the_curve_flip_what_is_read_from_it():
    run = staged("conjunctions")
    swapped = run.curve.rename(columns={"hebb": "bayes", "bayes": "hebb"})
    assert learning.bayes_weights("s", swapped, 256).verdict == "fails"
    shifted = run.curve.assign(hebb=run.curve.hebb + 0.05)
    assert learning.learning_curve("s", run.found, shifted).verdict == "fails"
    inverted = run.curve.assign(hebb=1 - run.curve.hebb)
    assert learning.margin_bound("s", run.found, inverted).verdict == "fails"
    assert learning.ridge("s", run.found, run.curve.assign(ridge=0.25)).verdict == "fails"


def test_a_class_with_no_variance_gets_verdicts_and_no_crash(rng):
    cls = fe.LabelMatrix(np.ones((3, 4)))
    found = measure(cls, rng, delta=0.05, epsilon_fraction=0.9, max_size=100, sizes=[16])
    draws = [draw.represent(cls) for draw in curve_draws(cls, [16], 0.01, rng)]
    errors = curve.score_curve(cls, draws, 16, rng)
    rows = {
        v.claim: v.verdict
        for v in verify("s", cls, found, NO_TRIALS, errors, draws, 16, rng).verdicts
    }
    assert (rows["tt.definition-7"], rows["tt.theorem-5"]) == ("fails", "not-applicable")


@pytest.mark.parametrize(
    ("kind", "bases"), [("parity", {16: 256, 4096: 32}), ("thresholds", {16: 32, 4096: 3})]
)
def test_a_small_table_gets_many_bases_at_every_size(kind, bases, rng):
    draws = curve_draws(fe.concept_class(kind), list(bases), 1 / 8, rng)
    assert Counter(draw.size for draw in draws) == bases


def test_limits_of_no_width_are_owned_up_to():
    run = staged("intervals")
    assert "same error" not in learning.margin_bound("s", run.found, run.curve).detail
    alike = run.curve.assign(hebb=run.curve.hebb.where(run.curve["size"] == 64, 0.06))
    assert "At M = 256 every basis" in learning.margin_bound("s", run.found, alike).detail


def test_a_sampled_variance_shows_a_positive_bound_only_with_known_dimensions():
    found = staged("intervals").found
    assert geometry.definition_7("s", found).verdict == "holds"
    unknown = replace(found, dimensions=Dimensions(2, 2, "lower estimate"))
    assert geometry.definition_7("s", unknown).verdict == "inconclusive"


def test_ties_refute_only_a_claim_of_high_probability(rng):
    cls = five_by_five(rows=4)
    for delta, expected in [(0.05, "fails"), (0.49, "inconclusive")]:
        found = measure(cls, rng, delta=delta, epsilon_fraction=0.9, max_size=0, sizes=[])
        assert guarantees.theorem_5("s", found, NO_TRIALS).verdict == expected
