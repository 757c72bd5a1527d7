import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse

import faithful_embedding as fe
from faithful_embedding.estimators import dual_features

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
@pytest.mark.parametrize("container", [sparse.csr_array, sparse.csc_matrix, np.float32])
def test_sparse_and_float32_rows_get_the_same_features(kind, container, rng):
    X = rng.poisson(0.4, size=(80, 6)).astype(float)
    assert_array_equal(features(kind, container(X)), features(kind, X))


@each_kind
def test_a_column_that_was_constant_is_ignored(kind, rng):
    X = np.column_stack([rng.normal(size=50), np.full(50, 0.1)])
    model = fe.DualFeatures(kind, 300, random_state=0).fit(X)
    assert_array_equal(model.transform(X * [1, -99]), model.transform(X))


@each_kind
def test_a_row_gets_the_same_features_in_any_chunk(kind, rng, monkeypatch):
    X = rng.integers(2, size=(40, 3)) / 10  # repeated rows invite ties
    whole = features(kind, X)
    monkeypatch.setattr(dual_features, "_BLOCK_ENTRIES", 1)
    assert_array_equal(features(kind, X), whole)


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
