"""KernelFeatures on singular, indefinite and badly scaled kernels."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.exceptions import PositiveSpectrumWarning
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics.pairwise import pairwise_kernels, rbf_kernel
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import faithful_embedding as fe

pytestmark = pytest.mark.filterwarnings("error")
METHODS = ["uniform", "pivoted"]


def gram(X, **params):
    features = fe.KernelFeatures(**params, random_state=0).fit_transform(X).astype(np.float64)
    return features @ features.T


def test_mapping_2_by_hand():
    model = fe.KernelFeatures("precomputed").fit([[1, 0.6], [0.6, 1]])
    assert_allclose(model.transform([[0.48, 0.768]]), [[0.48, 0.6]])


def test_mapping_2_is_nystroem_up_to_rotation(rng):
    X = rng.normal(size=(300, 8))
    theirs = Nystroem(gamma=0.1, n_components=60, random_state=0).fit(X)
    features = theirs.transform(X)
    ours = gram(X, gamma=0.1, landmarks=theirs.components_)
    assert_allclose(ours, features @ features.T, atol=1e-10)


@pytest.mark.parametrize("container", [np.array, sparse.csr_array, sparse.csc_matrix])
@pytest.mark.parametrize("name", ["rbf", "laplacian", "poly", "linear", "cosine"])
def test_with_every_row_a_landmark_the_kernel_is_exact(rng, name, container):
    X = rng.random((30, 4))
    gamma = fe.KernelFeatures(name).fit(X).gamma_
    expected = pairwise_kernels(X, metric=name, filter_params=True, gamma=gamma)
    assert_allclose(gram(container(X), kernel=name), expected, rtol=1e-7)


def test_kernel_params_reach_a_named_kernel(rng):
    X = rng.normal(size=(20, 2))
    model = fe.KernelFeatures("poly", gamma=1, kernel_params={"degree": 2}).fit(X)
    assert model.rank_ == 6


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("unit", [1e-12, 1, 1e12])
@pytest.mark.parametrize("kernel", ["linear", lambda A, B: A @ B.T, fe.pairwise(np.dot)])
def test_repeated_float32_rows_in_any_unit(kernel, unit, landmarks):
    X = np.float32(unit) * np.array([[1, 0], [1, 0], [0, 1], [1, 1]], np.float32)
    model = fe.KernelFeatures(kernel, landmarks=landmarks, random_state=0)
    features = model.fit_transform(X)
    assert (features.dtype, model.rank_) == (np.float32, 2)
    assert_allclose(features @ features.T, X @ X.T, atol=1e-6 * unit**2)


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("columns", [1, 3])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_no_norm_exceeds_one_on_a_nearly_singular_rbf(rng, dtype, columns, landmarks):
    X = np.repeat(rng.normal(size=(400, columns)), 2, axis=0).astype(dtype)
    found = gram(X, gamma=0.2, n_landmarks=300, landmarks=landmarks)
    assert found.diagonal().max() <= 1 + 1e-6
    assert np.median(np.abs(found - rbf_kernel(X.astype(float), gamma=0.2))) < 1e-6


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("columns", [1, 3])
def test_rounding_in_a_float32_kernel_is_not_magnified(rng, columns, landmarks):
    K = rbf_kernel(rng.normal(size=(800, columns)), gamma=0.2).astype(np.float32)
    found = gram(K, kernel="precomputed", n_landmarks=300, landmarks=landmarks)
    assert found.diagonal().max() <= 1 + 1e-4
    assert np.median(np.abs(found - K)) < 1e-5


def test_a_short_landmark_counts_as_much_as_a_long_one():
    found = gram(np.eye(2), kernel="linear", landmarks=[[1e9, 0], [0, 1e-9]])
    assert_allclose(found, np.eye(2))


@pytest.mark.parametrize("name", ["rbf", "laplacian", "poly", "chi2"])
@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_default_gamma_cancels_the_unit(rng, name, unit):
    X = rng.random((40, 5))
    assert_allclose(gram(unit * X, kernel=name), gram(X, kernel=name), rtol=1e-8)


@pytest.mark.parametrize("moved", [slice(None), slice(0, 5)])
def test_rbf_far_from_the_origin(rng, moved):
    X = rng.normal(size=(30, 3))
    X[moved] += 1e9
    assert_allclose(gram(X, gamma=0.5), np.exp(-0.5 * cdist(X, X, "sqeuclidean")), atol=1e-9)


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("unit", [1e-300, 1e-20, 1, 1e20, 1e160])
def test_the_negative_part_is_reported_and_kept_by_its_size(unit, landmarks):
    K = unit * np.array([[1, 2], [2, 1]])
    params = {"kernel": "precomputed", "landmarks": landmarks}
    with pytest.warns(PositiveSpectrumWarning, match="indefinite: 25%"):
        assert_allclose(gram(K, **params), K[::-1])  # eigenvalues 3 and 1, from 3 and −1
    with pytest.warns(PositiveSpectrumWarning, match="indefinite: 25%"):
        found = gram(K, **params, mapping=3, n_components=20_000)
    assert_allclose(found, K[::-1], rtol=0.05)
    first = fe.KernelFeatures(**params, mapping=1)
    assert_array_equal(first.fit_transform(K), K)
    assert first.rank_ == 2


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize(
    "K", [[[0, 1], [1, 0]], [[-1, 0], [0, -2]], [[1, 0, 0], [0, 0, 1], [0, 1, 0]], np.diag([1, -1])]
)
def test_other_indefinite_matrices_keep_every_direction(K, landmarks):
    values, vectors = np.linalg.eigh(K)
    with pytest.warns(PositiveSpectrumWarning):
        found = gram(K, kernel="precomputed", landmarks=landmarks)
    assert_allclose(found, vectors * np.abs(values) @ vectors.T, atol=1e-12)


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("mapping", [2, 3])
def test_a_distance_as_the_kernel_is_as_good_as_under_mapping_1(mapping, landmarks):
    X, y = make_classification(1200, 6, n_informative=4, random_state=0)

    def accuracy(mapping):
        model = fe.KernelFeatures(cdist, mapping=mapping, landmarks=landmarks, random_state=0)
        features = model.fit_transform(X)
        return RidgeClassifier().fit(features[:600], y[:600]).score(features[600:], y[600:])

    with pytest.warns(PositiveSpectrumWarning, match="indefinite: 50%"):
        assert accuracy(mapping) > accuracy(1) - 0.03 > 0.8


@pytest.mark.parametrize("landmarks", [*METHODS, "kmeans"])
@pytest.mark.parametrize("name", ["rbf", "laplacian", "poly", "chi2", "cosine", "linear"])
def test_any_unit_gives_the_right_features_or_is_refused(rng, name, landmarks):
    X, params = rng.random((30, 4)), {"kernel": name, "landmarks": landmarks, "n_landmarks": 8}
    for dtype, unit in [(float, 1e-130), (float, 1e130), (np.float32, 1e-30), (np.float32, 1e30)]:
        found = gram((unit * X).astype(dtype), **params) / (unit**2 if name == "linear" else 1)
        assert_allclose(found, gram(X, **params), atol=1e-4)
    for unit in [1e-300, 1e-160, 1e160, 1e300]:
        with pytest.raises(ValueError, match=r"largest value has size .* rescale X"):
            gram(unit * X, **params)


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("unit", [1e-300, 1e160, 1e307])
def test_kernel_values_of_any_size(rng, unit, landmarks):
    K, params = rbf_kernel(rng.normal(size=(30, 4))), {"landmarks": landmarks}
    assert_allclose(gram(unit * K, kernel="precomputed", **params) / unit, K, atol=1e-9)


@pytest.mark.parametrize(
    ("X", "params"),
    [
        (np.float32([[1e-30]]), {"kernel": "linear", "mapping": 1}),
        (np.float32([[1e30]]), {"kernel": "linear", "mapping": 1}),
        ([[1e-100]], {"kernel": "poly", "gamma": 1, "kernel_params": {"coef0": 0}}),
        ([[1e-320]], {"kernel": "precomputed"}),
    ],
)
def test_features_that_their_type_cannot_hold_are_refused(X, params):
    with pytest.raises(ValueError, match="out of range for float"):
        gram(X, **params)


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("mapping", [1, 2, 3])
def test_a_kernel_of_zeros_gives_zeros(mapping, landmarks):
    model = fe.KernelFeatures("linear", mapping=mapping, landmarks=landmarks)
    assert_array_equal(model.fit_transform(np.zeros((3, 2))), 0)
    assert model.rank_ == 0


@pytest.mark.parametrize("landmarks", METHODS)
@pytest.mark.parametrize("unit", [1e-20, 1e20])
@pytest.mark.parametrize("K", [[[2, 1], [0, 2]], [[1, 1], [0, 1]]])
def test_an_asymmetric_kernel_is_named(K, unit, landmarks):
    K = unit * np.array(K)
    for seed in range(4):
        model = fe.KernelFeatures("precomputed", landmarks=landmarks, random_state=seed)
        for mapping in [2, 3]:
            with pytest.raises(ValueError, match="asymmetric"):
                model.set_params(mapping=mapping).fit(K)
        with pytest.warns(UserWarning, match="asymmetric"):
            assert_array_equal(model.set_params(mapping=1).fit_transform(K), K)


@pytest.mark.parametrize("mapping", [1, 2, 3])
@pytest.mark.parametrize("bad", [np.nan, np.inf, None])
def test_a_non_finite_kernel_is_named(mapping, bad):
    kernel = fe.pairwise(lambda a, b: bad if "?" in (a, b) else float(a == b))
    model = fe.KernelFeatures(kernel, mapping=mapping)
    with pytest.raises(ValueError, match="non-finite"):
        model.fit(["a", "?"])
    with pytest.raises(ValueError, match="non-finite"):
        model.fit(["a", "b"]).transform(["?"])
    with pytest.raises(ValueError, match="non-finite"):
        fe.KernelFeatures("precomputed", mapping=mapping).fit([[1, bad], [bad, 1]])


def test_defaults_match_svc_on_unscaled_data():
    X, y = load_breast_cancer(return_X_y=True)
    model = make_pipeline(fe.KernelFeatures(random_state=0), RidgeClassifier())
    assert cross_val_score(model, X, y).mean() >= cross_val_score(SVC(), X, y).mean() - 0.01


@pytest.mark.parametrize(("rows", "width"), [(1, 1), (7, 7), (400, 100)])
def test_mapping_3_has_a_default_size(rng, rows, width):
    model = fe.KernelFeatures(mapping=3, n_landmarks=200)
    assert model.fit_transform(rng.normal(size=(rows, 3))).shape == (rows, width)


def test_mapping_3_is_a_gaussian_projection_of_mapping_2(rng):
    X = rng.normal(size=(60, 6))
    second, third = (
        fe.KernelFeatures(mapping=m, landmarks=X[:20], n_components=size, random_state=0)
        for m, size in [(2, None), (3, 500)]
    )
    projection, residual, *_ = np.linalg.lstsq(second.fit_transform(X), third.fit_transform(X))
    assert residual.max() < 1e-20
    assert_allclose(projection.var(), 1 / 500, rtol=0.05)
    assert_allclose(np.mean(projection**4) / projection.var() ** 2, 3, rtol=0.1)


@pytest.mark.parametrize("mapping", [1, 2, 3])
def test_rows_go_through_in_chunks(rng, mapping):
    X = rng.normal(size=(200_000, 8))
    model = fe.KernelFeatures(mapping=mapping, n_components=5 if mapping == 3 else None).fit(X)
    tracemalloc.start()
    features = model.transform(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(features[::97], model.transform(X[::97]), atol=1e-12)
    assert peak - features.nbytes < 0.2 * len(X) * 100 * 8


@pytest.mark.parametrize("container", [sparse.csr_array, sparse.csc_matrix])
@pytest.mark.parametrize("moved", [np.s_[:, 0], np.s_[:9, 0], np.s_[:, :]])
def test_sparse_rbf_keeps_its_precision_at_an_offset(rng, moved, container):
    X = rng.normal(size=(30, 5)) * (rng.random((30, 5)) < 0.5)
    X[moved] += 1e8
    expected = np.exp(-0.5 * cdist(X, X, "sqeuclidean"))
    model = fe.KernelFeatures(gamma=0.5, mapping=1)
    assert_allclose(model.fit_transform(container(X)), expected, atol=1e-12)
    assert_allclose(model.transform(X), expected, atol=1e-12)
    assert fe.KernelFeatures().fit(container(X)).gamma_ * 5 * X.var() == pytest.approx(1)


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("dtype", [bool, np.uint8])
@pytest.mark.parametrize(
    "params",
    [
        {},
        {"kernel": "linear", "landmarks": "pivoted"},
        {"kernel": "laplacian", "landmarks": "kmeans"},
    ],
)
def test_narrow_rows_give_what_floats_give(rng, params, dtype, container):
    X = rng.poisson(0.5, (40, 9)).astype(dtype) * dtype(50)
    expected = gram(container(X.astype(float)), n_landmarks=5, **params)
    assert_allclose(gram(container(X), n_landmarks=5, **params), expected, atol=1e-9)


@pytest.mark.parametrize("container", [np.array, sparse.csr_array])
@pytest.mark.parametrize("kernel", ["rbf", "linear", "cosine", "laplacian"])
def test_narrow_rows_are_widened_a_few_at_a_time_and_give_the_same_values(rng, kernel, container):
    X = rng.integers(3, size=(300, 3000), dtype=np.uint8) * np.uint8(100)
    model = fe.KernelFeatures(kernel, mapping=1, n_landmarks=3, random_state=0).fit(container(X))
    gamma = {"gamma": model.gamma_} if model.gamma_ else {}
    expected = pairwise_kernels(1.0 * X, 1.0 * X[model.landmark_indices_], kernel, **gamma)
    assert_allclose(model.transform(container(X)), expected, rtol=1e-9)
    if kernel == "rbf":
        assert model.gamma_ * X.shape[1] * X.var() == pytest.approx(1)


@pytest.mark.parametrize("dtype", [bool, np.uint8])
@pytest.mark.parametrize(
    "model", [fe.KernelFeatures(n_landmarks=20), fe.DualFeatures(n_hypotheses=20)]
)
def test_binary_rows_are_not_all_made_floats(rng, model, dtype):
    X = rng.integers(2, size=(8000, 1000), dtype=dtype)
    tracemalloc.start()
    model.fit_transform(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes  # a copy as floats is 8 times


def test_many_values_are_the_same_through_the_compiled_exponential(rng):
    X = rng.normal(size=(200, 3)) * rng.uniform(0, 12, (200, 1))
    model = fe.KernelFeatures(gamma=1, mapping=1).fit(X)
    expected = model.transform(X)
    found = model.transform(np.tile(X, (1700, 1)))[: len(X)]
    assert (found != expected).any() and (expected == 0).any()
    assert_allclose(found, expected, rtol=5e-16, atol=1e-307)
