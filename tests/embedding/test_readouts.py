"""One contract for every read-out, and each one's formula."""

import pickle

import numpy as np
import pytest

import faithful_embedding as fe
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import hebb_weights, holding_agreements
from faithful_embedding.embedding.readouts.registry import READOUTS, ReadoutChoice
from faithful_embedding.ridge.cholesky import factor_in_place, solve_with
from faithful_embedding.ridge.spectral import Ridge
from faithful_embedding.signs.packed import pack
from faithful_replication.pipeline.curve import with_choices
from faithful_replication.pipeline.represent import represent
from faithful_replication.pipeline.sample import Draw
from faithful_replication.pipeline.score.readouts import score_choice, score_curve

every_readout = pytest.mark.parametrize("name", READOUTS)


def problem(kind, rng, rows=70, columns=45):
    concepts = fe.concept_class(kind)
    basis = concepts.sample_hypotheses(rows, rng), concepts.sample_inputs(columns, rng)
    tests = concepts.sample_hypotheses(9, rng), concepts.sample_inputs(11, rng)
    return concepts, fe.Embedding(concepts, *basis), *tests


def hebb(U, direct, dual, factor=1):
    return factor * direct @ U.T @ dual.T


def centred(U, direct, dual):
    rows, columns, mean = U.mean(axis=1), U.mean(axis=0), U.mean()
    own, theirs = direct.mean(axis=1)[:, None], dual.mean(axis=1)[:, None]
    middle = U - rows[:, None] - columns + mean
    cubed = hebb(middle, middle, middle.T)
    scale = np.linalg.lstsq(cubed.reshape(-1, 1), middle.ravel())[0]
    score = hebb(middle, direct - own - columns + mean, dual - theirs - rows + mean)
    return own + theirs.T - mean + scale * score


def constant(U, direct, dual):
    return np.full((len(direct), len(dual)), np.sign(U.mean()))


@every_readout
@pytest.mark.parametrize("kind", ["intervals", "conjunctions"])
def test_a_pairs_score_is_a_number_that_no_other_pair_moves(name, kind, rng):
    _, embedding, hypotheses, inputs = problem(kind, rng)
    scores = embedding.scores(hypotheses, inputs, name)
    assert scores.shape == (9, 11) and scores.dtype in (np.int64, np.float64)
    assert np.isfinite(scores).all()
    copy = pickle.loads(pickle.dumps(embedding))
    assert copy.scores(hypotheses[2:], inputs[:1], name) == pytest.approx(scores[2:, :1])
    assert embedding.scores(hypotheses[:0], inputs, name).shape == (0, 11)


@every_readout
def test_counts_stand_for_repeats_and_held_labels_for_fresh_ones(name, rng):
    concepts, everything = fe.concept_class("conjunctions"), np.arange(16)
    rows, columns = rng.integers(16, size=(2, 80))
    counted = Basis.counted(np.bincount(rows), np.bincount(columns))
    answers = []
    for basis in (Basis(rows, columns), counted, counted.holding_labels(concepts)):
        seen = represent(concepts, Draw(basis, everything, everything, whole=True))
        readout = READOUTS[name](concepts, basis, np.random.default_rng(0))
        answers.append(readout.scores(seen.direct, seen.dual))
    assert answers[1] == pytest.approx(answers[0], abs=1e-6)
    np.testing.assert_array_equal(answers[2], answers[1])


@every_readout
@pytest.mark.parametrize("label", [1, -1])
def test_a_class_with_one_label_gets_that_label(name, label):
    embedding = fe.Embedding.draw(fe.LabelMatrix(np.full((3, 7), label)), 30)
    assert (np.sign(embedding.scores([0, 1], [2, 6], name)) == label).all()


@every_readout
def test_it_is_described_and_beats_a_coin(name, rng):
    assert READOUTS[name].label and READOUTS[name].__doc__
    concepts, embedding, *_ = problem("intervals", rng, 200, 200)
    hypotheses, inputs = concepts.sample_hypotheses(99, rng), concepts.sample_inputs(99, rng)
    scores = embedding.scores(hypotheses, inputs, name)
    assert np.mean(scores * concepts.labels(hypotheses, inputs) <= 0) < 0.45
    with pytest.raises(ValueError, match=f"'nonsense'; the read-out {name} takes"):
        embedding.scores(hypotheses, inputs, name, nonsense=1)


@pytest.mark.parametrize("formula", [hebb, centred, constant])
@pytest.mark.parametrize("kind", ["boxes", "conjunctions"])
def test_built_in_read_outs_are_their_formulas(formula, kind, rng):
    _, embedding, *pairs = problem(kind, rng, 300, 140)  # past what int8 can sum
    expected = embedding.scores(*pairs, formula)
    assert embedding.scores(*pairs, formula.__name__) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("kind", "errors"),
    [("boxes", (0.118, 0.044)), ("networks", (0.5, 0.125)), ("dnf", (0.331, 0.158))],
)
def test_errors_of_the_constant_and_the_centred_read_out(kind, errors, rng):
    concepts = fe.concept_class(kind)
    embedding = fe.Embedding.draw(concepts, 1024)
    hypotheses, inputs = concepts.sample_hypotheses(600, rng), concepts.sample_inputs(600, rng)
    truth = concepts.labels(hypotheses, inputs)
    for name, error in zip(["constant", "centred"], errors, strict=True):
        wrong = embedding.scores(hypotheses, inputs, name) * truth <= 0
        assert wrong.mean() == pytest.approx(error, abs=0.02)


@pytest.mark.parametrize("kind", ["intervals", "conjunctions"])
def test_a_function_gets_the_embeddings_own_arrays_as_float64(kind, rng):
    concepts, embedding, hypotheses, inputs = problem(kind, rng)
    given = []

    def spy(*arrays, factor):
        given.extend(arrays)
        return hebb(*arrays, factor)

    scores = embedding.scores(hypotheses, inputs, spy, factor=2)
    np.testing.assert_array_equal(scores, 2 * embedding.scores(hypotheses, inputs))
    labels = concepts.labels(embedding.basis_hypotheses, embedding.basis_inputs)
    np.testing.assert_array_equal(embedding.basis_labels, labels, strict=True)
    expected = labels, embedding.direct(hypotheses), embedding.dual(inputs)
    for array, signs in zip(given, expected, strict=True):
        np.testing.assert_array_equal(array, signs.astype(np.float64), strict=True)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (np.transpose, r"must return shape \(9, 11\), hypotheses × inputs, not \(11, 9\)"),
        (lambda scores: scores * np.nan, "returned NaN for 99 of 99 pairs"),
        (lambda scores: scores > 0, "must return real numbers.* not bool"),
        (lambda scores: None, "must return real numbers.* not NoneType"),
    ],
)
def test_a_wrong_answer_names_the_function(spoil, message, rng):
    def mine(*arrays):
        return spoil(hebb(*arrays))

    _, embedding, *pairs = problem("intervals", rng)
    with pytest.raises(ValueError, match=f"the read-out mine {message}"):
        embedding.scores(*pairs, mine)


def test_bad_choices_are_named(rng):
    _, embedding, *pairs = problem("intervals", rng)
    with pytest.raises(ValueError, match=f"{', '.join(READOUTS)}, or a function, not 'svm'"):
        embedding.scores(*pairs, "svm")
    with pytest.raises(ValueError, match=r"'rank'; .* the read-out hebb takes factor"):
        embedding.scores(*pairs, hebb, rank=3)
    with pytest.raises(ZeroDivisionError, match="raised by the read-out <lambda>"):
        embedding.scores(*pairs, lambda *_: 1 / 0)


def test_a_basis_too_large_to_spell_out_is_refused():
    embedding = fe.Embedding.draw(fe.concept_class("parity"), 10**9)
    with pytest.raises(ValueError, match=r"GB; the limit is 10,000"):
        embedding.scores([0], [0], hebb)
    with pytest.raises(ValueError, match=r"GB; the limit is 50,000"):
        _ = embedding.basis_labels
    assert embedding.scores([0], [0], "centred").shape == (1, 1)


def test_a_curve_makes_u_once_for_all_read_outs(rng, monkeypatch):
    concepts, asked = fe.concept_class("intervals"), []
    seen, labelled = represent(concepts, Draw.of(concepts, 100, rng)), concepts.packed_labels
    monkeypatch.setattr(
        concepts, "packed_labels", lambda h, x: asked.append((len(h), len(x))) or labelled(h, x)
    )
    assert score_curve(concepts, [seen], 100, rng)[list(READOUTS)].notna().all(axis=None)
    assert asked.count((100, 100)) == 1


@pytest.mark.parametrize(("size", "times"), [(100, 2), (9000, 5)])
def test_repeated_calls_keep_a_small_u_and_draw_no_more_samples(size, times, rng, monkeypatch):
    concepts, embedding, *pairs = problem("intervals", rng, size, size)
    first, made, labelled = embedding.scores(*pairs), [size**2], concepts.packed_labels
    monkeypatch.setattr(
        concepts, "packed_labels", lambda h, x: made.append(len(h) * len(x)) or labelled(h, x)
    )
    monkeypatch.setattr(concepts, "sample_hypotheses", None)
    for _ in range(4):
        np.testing.assert_array_equal(embedding.scores(*pairs), first)
    assert sum(made) == times * size**2 + 4 * size * sum(map(len, pairs))


def test_use_leaves_the_pickle_as_it_was_and_the_callers_arrays_are_not_shared(rng):
    concepts, (cuts, places, *pairs) = fe.concept_class("thresholds"), rng.random((4, 300))
    embedding = fe.Embedding(concepts, cuts, places)
    unused = pickle.dumps(embedding)
    first, _ = embedding.scores(*pairs), embedding.scores(*pairs)
    cuts[:], places[:] = 0, 1
    np.testing.assert_array_equal(embedding.scores(*pairs), first)
    assert pickle.dumps(embedding) == unused


def test_a_function_joins_the_curve_on_the_same_bases_up_to_ridge_size(rng):
    concepts = fe.concept_class("conjunctions")
    draws = [represent(concepts, Draw.of(concepts, size, rng)) for size in (40, 40, 300)]
    errors = score_choice(concepts, draws, ReadoutChoice(hebb), 100, rng)
    curve = with_choices(score_curve(concepts, draws, 100, rng), {"mine": errors})
    np.testing.assert_array_equal(curve.mine, [*curve.hebb[:2], np.nan])


def test_the_fast_paths_agree_with_each_formulas_home(rng):
    features, targets = rng.choice([-1, 1], (30, 70)), rng.choice([-1, 1], (30, 4))
    weights = hebb_weights(pack(features.T), targets)
    np.testing.assert_array_equal(weights, features.T @ targets)
    np.testing.assert_array_equal(weights, fe.sign_product(features.T, targets.T))
    solved = solve_with(factor_in_place(1.0 * features.T @ features, 3.0), weights)
    ridge = Ridge(pack(features), counts=np.ones(30), copies=np.ones(30), unit=1)
    assert solved == pytest.approx(ridge.weights(targets, 3.0))


@pytest.mark.parametrize("kind", ["boxes", "conjunctions"])
def test_held_agreements_serve_their_own_rows_again_and_again_and_no_others(kind, rng):
    concepts = fe.concept_class(kind)
    seen = represent(concepts, Draw.of(concepts, 600, rng))
    held = holding_agreements(concepts, seen.draw.basis, seen.direct)
    assert held.held_agreements is not None
    for name in ["hebb", "bayes", "hebb", "constant"]:
        for direct in (seen.direct, seen.direct[::-1]):
            fresh, shared = (
                READOUTS[name](concepts, basis, rng).scores(direct, seen.dual)
                for basis in (seen.draw.basis, held)
            )
            np.testing.assert_array_equal(shared, fresh)


@pytest.mark.parametrize("shape", [(140, 301), (257, 257), (1100, 90), (3, 1)])
def test_the_centred_read_out_is_its_formula_on_any_shape(shape, rng):
    _, embedding, *pairs = problem("boxes", rng, *shape)
    exact = embedding.scores(*pairs, centred)
    assert embedding.scores(*pairs, "centred") == pytest.approx(exact, abs=1e-10)


@pytest.mark.parametrize("size", [3, 4, 7])
def test_a_centred_score_of_0_is_exactly_0(size, rng):
    ties = 0
    for _ in range(50):
        _, embedding, *pairs = problem("thresholds", rng, size, size)
        exact = embedding.scores(*pairs, centred).round(9)
        np.testing.assert_array_equal(np.sign(embedding.scores(*pairs, "centred")), np.sign(exact))
        ties += np.sum(exact == 0)
    assert ties


def test_the_centred_read_out_finds_a_pair_that_is_one_in_a_trillion():
    weights = [10**6, 1]
    concepts = fe.LabelMatrix([[1, 1], [1, -1]], None, None, weights, weights)
    scores = fe.Embedding.draw(concepts, 10**9).scores([0, 1], [0, 1], "centred")
    assert scores == pytest.approx(concepts.matrix, abs=1e-3)
