import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

import faithful_embedding as fe
from faithful_embedding.concepts.registry import KINDS

pytestmark = pytest.mark.filterwarnings("error")
each_kind = pytest.mark.parametrize("kind", ["halfspaces", "stumps", "trees"])


def features(kind, X):
    return fe.DualFeatures(kind, 300, random_state=0).fit_transform(X)


@each_kind
def test_units_and_origins_of_columns_do_not_matter(kind, rng):
    X = rng.normal(size=(80, 4))
    assert set(features(kind, X).ravel()) == {-1, 1}
    assert_array_equal(features(kind, X * [1e-9, 1, 1e9, 3] + [0, 1e6, 0, -7]), features(kind, X))


@each_kind
@pytest.mark.parametrize("container", [sparse.csr_array, sparse.csc_matrix, np.float32, np.uint8])
def test_sparse_and_float32_rows_get_the_same_features(kind, container, rng):
    X = rng.poisson(0.4, size=(80, 6)).astype(float)
    assert_array_equal(features(kind, container(X)), features(kind, X))


@each_kind
def test_a_column_that_was_constant_is_ignored(kind, rng):
    X = np.column_stack([rng.normal(size=50), np.full(50, 0.1)])
    model = fe.DualFeatures(kind, 300, random_state=0).fit(X)
    assert_array_equal(model.transform(X * [1, -99]), model.transform(X))


@each_kind
def test_a_row_gets_the_same_features_in_any_chunk(kind, rng):
    X = rng.integers(2, size=(40, 3)) / 10  # repeated rows invite ties
    model = fe.DualFeatures(kind, 300, random_state=0).fit(X)
    alone = np.vstack([model.transform([row]) for row in X])
    assert_array_equal(model.transform(np.tile(X, (200, 1))), np.tile(alone, (200, 1)))


def test_every_stump_splits_the_rows_even_on_a_rare_column():
    X = np.column_stack([np.arange(100) == 0, np.arange(100) != 5])
    assert np.ptp(features("stumps", X), axis=0).min() == 2


def test_a_concept_class_gives_its_dual_representation(rng):
    concepts = fe.concept_class("halfspaces", dim=3)
    X = concepts.sample_inputs(20, rng)
    model = fe.DualFeatures(concepts, 50, random_state=np.random.default_rng(1))
    expected = concepts.labels(concepts.sample_hypotheses(50, np.random.default_rng(1)), X).T
    assert_array_equal(model.fit_transform(X), expected)
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        model.fit(X[:, :2])


@pytest.mark.parametrize("params", [{"hypotheses": "cubes"}, {"n_hypotheses": 0}])
def test_a_bad_parameter_is_named(params):
    with pytest.raises(ValueError, match=next(iter(params))):
        fe.DualFeatures(**params).fit(np.eye(2))


class Letters(fe.ConceptClass):
    """Whether a word has a letter. The inputs are objects."""

    def sample_hypotheses(self, n, rng):
        return rng.choice(list("abcdef"), n).astype(object)

    def sample_inputs(self, n, rng):
        return np.array(["".join(word) for word in rng.choice(list("abcdef"), (n, 4))], object)

    def labels(self, hypotheses, inputs):
        return np.array([[1 if h in x else -1 for x in inputs] for h in hypotheses], np.int8)


class Pixels(fe.ConceptClass):
    """Whether a pixel of an image is bright."""

    def sample_hypotheses(self, n, rng):
        return rng.integers(3, size=(n, 2))

    def sample_inputs(self, n, rng):
        return rng.random((n, 3, 3))

    def labels(self, hypotheses, inputs):
        return np.where(inputs[:, *hypotheses.T].T > 0.5, 1, -1).astype(np.int8)


class Bits(Pixels):
    """Vectors that must stay whole numbers."""

    def sample_inputs(self, n, rng):
        return rng.integers(8, size=(n, 3))

    def labels(self, hypotheses, inputs):
        return ((inputs[:, hypotheses[:, 0]] >> hypotheses[:, 1] & 1).T * 2 - 1).astype(np.int8)


def dual_and_expected(concepts, X, inputs):
    drawn = concepts.sample_hypotheses(60, np.random.default_rng(1))
    model = fe.DualFeatures(concepts, 60, np.random.default_rng(1))
    return model.fit(X).transform(X), concepts.labels(drawn, inputs).T


@pytest.mark.parametrize("kind", [*KINDS, Letters, Pixels, Bits])
def test_every_class_is_usable(kind, rng):
    concepts = fe.concept_class(kind) if kind in KINDS else kind()
    X = concepts.sample_inputs(50, rng)
    signs, expected = dual_and_expected(concepts, X, X)
    assert_array_equal(signs, expected)
    assert_array_equal(dual_and_expected(concepts, X.tolist(), X)[0], expected)
    y = signs[:, signs.var(axis=0).argmax()]
    classifier = fe.FaithfulClassifier(concepts, 60, random_state=np.random.default_rng(1))
    assert classifier.fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("container", [pd.Series, pd.DataFrame, lambda x: x[:, None]])
@pytest.mark.parametrize("concepts", [fe.concept_class("dnf", bits=62), Letters()])
def test_single_values_may_come_as_a_column(concepts, container, rng):
    X = concepts.sample_inputs(20, rng)
    assert_array_equal(*dual_and_expected(concepts, container(X), X))


def test_objects_that_have_a_length_stay_whole():
    X = [("a", "b"), ("c", "d")]
    assert_array_equal(*dual_and_expected(Letters(), X, X))


@pytest.mark.parametrize(
    ("concepts", "X", "message"),
    [
        (fe.concept_class("parity"), [0, 16], "from 0 to 15"),
        (fe.concept_class("dnf"), [0.5], "whole numbers"),
        (fe.concept_class("thresholds"), [0.5, np.nan], "nan"),
        (fe.concept_class("thresholds"), np.eye(2), r"shape \(n,\)"),
        (Pixels(), np.eye(3), r"shape \(n, 3, 3\)"),
    ],
)
def test_what_is_no_input_of_the_class_is_refused(concepts, X, message):
    with pytest.raises(ValueError, match=message):
        fe.DualFeatures(concepts).fit(X)


def test_sparse_text_is_learned_nearly_as_well_as_by_a_linear_model(rng):
    topics = rng.lognormal(0, 0.7, (4, 3000)) / np.arange(10, 3010)
    y = rng.integers(4, size=900)
    counts = sparse.csr_array(rng.multinomial(40, (topics / topics.sum(axis=1)[:, None])[y]))
    X = TfidfTransformer().fit_transform(counts)

    def error(model, rows=X):
        return 1 - model.fit(rows[:400], y[:400]).score(rows[400:], y[400:])

    model = fe.FaithfulClassifier(n_hypotheses=1000, random_state=0)
    ours = error(model)
    assert ours < error(LinearSVC()) + 0.04
    assert error(model, X.toarray()) > 2 * ours


def test_a_wide_sparse_table_is_not_taken_for_text(rng):
    X = np.column_stack([np.eye(1000)[rng.integers(1000, size=30)], rng.normal(size=30)])
    assert_array_equal(features("halfspaces", sparse.csr_array(X)), features("halfspaces", X))


def test_text_in_which_no_word_recurs_says_nothing():
    assert np.ptp(features("halfspaces", sparse.eye_array(5, 1000))) == 0
