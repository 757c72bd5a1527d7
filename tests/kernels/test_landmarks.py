from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chisquare

import faithful_embedding as fe
from faithful_embedding.kernels import landmarks
from faithful_embedding.kernels.black_box import BlackBox


def linear(A, B):
    return A @ B.T


def test_pivots_in_blocks_follow_the_law_of_single_pivots(rng):
    X = np.array([[2, 0, 0], [2, 0.7, 0], [0, 1, 0.5], [0.5, 0.5, 1]])
    K = X @ X.T
    law = Counter()
    for first, second in permutations(range(4), 2):
        residual = K.diagonal() - K[first] ** 2 / K[first, first]
        chance = K[first, first] / K.trace() * residual[second] / residual.sum()
        law[frozenset([first, second])] += chance
    draws = Counter(frozenset(landmarks.pivoted(BlackBox(linear), X, 2, rng)) for _ in range(1000))
    assert chisquare([draws[pair] for pair in law], [1000 * p for p in law.values()]).pvalue > 0.01


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_pivoting_stops_at_the_rank(rng, dtype):
    X = rng.normal(size=(300, 5)).astype(dtype)
    assert len(landmarks.pivoted(BlackBox(linear), X, 100, rng)) == 5


def test_pivoting_finds_rare_clusters_that_uniform_sampling_misses(rng):
    cluster = np.concatenate([np.zeros(2000, int), np.arange(1, 10)])
    X = np.eye(10)[cluster]
    found = {
        method: fe.KernelFeatures(n_landmarks=10, landmarks=method, random_state=0).fit(X).rank_
        for method in ["pivoted", "uniform"]
    }
    assert found["pivoted"] == 10
    assert found["uniform"] <= 2


def test_pivots_from_a_sample_are_numbered_as_in_the_whole(rng, monkeypatch):
    monkeypatch.setattr(landmarks, "_FACTOR_ENTRIES", 200)
    X = np.eye(4)[np.repeat(np.arange(4), 250)]
    kernel = BlackBox(linear)
    assert list(landmarks.pivoted(kernel, X, 4, rng) // 250) == [0, 1, 2, 3]
    assert kernel.evaluations < 4 * len(X)


def test_kmeans_finds_the_centres(rng):
    centres = np.array([[0.0, 0], [10, 0], [20, 10]])
    X = np.repeat(centres, 100, axis=0) + rng.normal(size=(300, 2))
    found = landmarks.kmeans(X, 3, rng)
    np.testing.assert_allclose(found[found[:, 0].argsort()], centres, atol=0.4)
