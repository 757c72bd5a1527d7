"""Products, labels and read-outs, beside NumPy and scikit-learn.

A peer calls the class's own `labels`, and multiplies in float32 where that gives the same answer.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge, RidgeCV

import faithful_embedding as fe
from benchmarks.measure import Call, Methods
from faithful_embedding.concepts.base import Noisy
from faithful_embedding.ridge.tuning import penalties_for
from faithful_embedding.signs.spans import spans

TEST_POINTS = 256
TREES, HALFSPACES = fe.concept_class("trees"), fe.concept_class("halfspaces", dim=10)


class Discs(fe.ConceptClass):
    """A class as a user writes one: three methods in plain NumPy."""

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Any:
        return rng.random((n, 3)) * [1, 1, 0.3]

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Any:
        return rng.random((n, 2))

    def labels(self, hypotheses: Any, inputs: Any) -> Any:
        x, y, squared_radius = hypotheses.T[:, :, None]
        inside = (inputs[:, 0] - x) ** 2 + (inputs[:, 1] - y) ** 2 <= squared_radius
        return np.where(inside, 1, -1).astype(np.int8)


def points(concepts: fe.ConceptClass, size: int, seed: int = 0) -> tuple[Any, Any]:
    rng = np.random.default_rng(seed)
    return concepts.sample_hypotheses(size, rng), concepts.sample_inputs(size, rng)


def floats(concepts: fe.ConceptClass, hypotheses: Any, inputs: Any) -> Any:
    """The labels, in blocks that keep the temporaries of `labels` in the cache."""
    if isinstance(concepts, Noisy):  # which would hash the inputs again for each block
        return concepts.labels(hypotheses, inputs).astype(np.float32)
    table = np.empty((len(hypotheses), len(inputs)), np.float32)
    for rows in spans(len(hypotheses), 2**18 // len(inputs)):
        table[rows] = concepts.labels(hypotheses[rows], inputs)
    return table


def hebb(U: Any, direct: Any, dual: Any) -> Any:
    return direct @ U.T @ dual.T  # exact in float32 up to M = 4,096


def bayes(U: Any, direct: Any, dual: Any) -> Any:
    agreements, most = direct @ U.T, U.shape[1] + 1
    return np.log((most + agreements) / (most - agreements)) @ dual.T


def centred(U: Any, direct: Any, dual: Any) -> Any:
    rows, columns, mean = U.mean(axis=1), U.mean(axis=0), U.mean()
    A = U - rows[:, None] - columns + mean
    gram = A @ A.T
    scale = np.vdot(gram, gram) / np.vdot(gram, gram @ gram)
    means = np.add.outer(direct.mean(axis=1), dual.mean(axis=1)) - mean
    return means + scale * hebb(A, direct - columns, dual - rows)


def ridge(U: Any, direct: Any, dual: Any) -> Any:
    model = Ridge(4 * (len(U) + 1), fit_intercept=False, copy_X=False, solver="cholesky")
    return model.fit(U.T, direct.T).predict(dual).T


def tuned_ridge(U: Any, direct: Any, dual: Any) -> Any:
    model = RidgeCV(penalties_for(*U.shape), fit_intercept=False)
    return model.fit(U.T, direct.T).predict(dual).T


def scoring(
    concepts: fe.ConceptClass,
    peer: Callable[..., Any],
    ours: Callable[..., Any],
    size: int,
) -> Methods:
    """Both start from the basis's points, and so both make U."""
    basis, (hypotheses, inputs) = points(concepts, size), points(concepts, TEST_POINTS, seed=1)

    def theirs() -> Any:
        direct, dual = floats(concepts, hypotheses, basis[1]), floats(concepts, basis[0], inputs).T
        return peer(floats(concepts, *basis), direct, dual)

    return partial(afresh, ours, fe.Embedding(concepts, *basis), hypotheses, inputs), theirs


def afresh(method: Callable[..., Any], embedding: fe.Embedding, *arguments: Any) -> Any:
    embedding._prepared.clear()  # or later calls would reuse U, the penalty and the factor
    return method(embedding, *arguments)


def readout(
    what: str,
    concepts: fe.ConceptClass,
    theirs: Callable[..., Any],
    ours: Callable[..., Any] = fe.Embedding.scores,
    large: int = 4000,
    peer: str = "NumPy",
    check: Callable[[Any, Any], None] | None = assert_array_equal,
) -> Call:
    prepare = partial(scoring, concepts, theirs, ours)
    return Call(what, peer, prepare, (50, large), "in the basis", check)


def by(name: Any) -> Callable[..., Any]:
    return partial(fe.Embedding.scores, readout=name)


def at_proofs_penalty(embedding: fe.Embedding, hypotheses: Any, inputs: Any) -> Any:
    penalty = 4 * (len(embedding.basis_inputs) + 1)
    return embedding.scores(hypotheses, inputs, "ridge", penalty=penalty)


def nearly_equal(ours: Any, theirs: Any) -> None:
    assert_allclose(ours, theirs, atol=1e-3 * np.abs(ours).max())


def constant(size: int) -> Methods:
    basis, tests = points(TREES, size), points(TREES, TEST_POINTS, seed=1)
    return (
        partial(afresh, by("constant"), fe.Embedding(TREES, *basis), *tests),
        lambda: np.full((TEST_POINTS, TEST_POINTS), np.sign(TREES.labels(*basis).sum())),
    )


def one_pair(size: int) -> Methods:
    """Both keep U from one call to the next."""
    basis, (hypothesis, x) = points(TREES, size), points(TREES, 1, seed=1)
    U = floats(TREES, *basis)
    return (
        partial(fe.Embedding(TREES, *basis).scores, hypothesis, x),
        lambda: hebb(U, floats(TREES, hypothesis, basis[1]), floats(TREES, basis[0], x).T),
    )


def representations(size: int) -> Methods:
    basis, (hypotheses, inputs) = points(TREES, size), points(TREES, TEST_POINTS, seed=1)
    embedding = fe.Embedding(TREES, *basis)
    return (
        lambda: (embedding.direct(hypotheses), embedding.dual(inputs)),
        lambda: (TREES.labels(hypotheses, basis[1]), TREES.labels(basis[0], inputs).T),
    )


def drawing(size: int) -> Methods:
    return (
        lambda: fe.Embedding.draw(TREES, size).basis_labels,
        lambda: TREES.labels(*points(TREES, size)),
    )


def product(size: int) -> Methods:
    a, b = np.random.default_rng(0).choice(np.int8([-1, 1]), (2, size, 2 * size))
    return partial(fe.sign_product, a, b), lambda: a.astype(np.float32) @ b.astype(np.float32).T


def noise(size: int) -> Methods:
    """The peer tosses fresh coins, so it would give a pair another label in another call."""
    noisy, tests = HALFSPACES.with_noise(0.1), points(HALFSPACES, size)

    def theirs() -> Any:
        labels = HALFSPACES.labels(*tests)
        return np.where(np.random.default_rng(0).random(labels.shape) < 0.1, -labels, labels)

    return partial(noisy.labels, *tests), theirs


EXACT, CLOSE = {"check": assert_array_equal}, {"check": nearly_equal}
BASIS = {"sizes": (50, 4000), "unit": "in the basis"}
MATRIX = fe.LabelMatrix(TREES.labels(*points(TREES, 1000)))
CALLS = {
    "product": Call("`sign_product`", "NumPy", product, (50, 2000), "rows", **EXACT),
    "draw": Call("`Embedding.draw` and its `basis_labels`", "NumPy", drawing, **BASIS),
    "represent": Call("`direct` and `dual`", "`labels`", representations, **BASIS, **EXACT),
    "noise": Call("`labels` after `with_noise`", "NumPy", noise, (50, 4000), "on a side"),
    "hebb": readout("Hebb on trees", TREES, hebb),
    "hebb-halfspaces": readout("Hebb on half-spaces", HALFSPACES, hebb),
    "hebb-noisy": readout("Hebb on noisy half-spaces", HALFSPACES.with_noise(0.1), hebb),
    "hebb-own": readout("Hebb on a class of your own", Discs(), hebb),
    "hebb-matrix": readout("Hebb on a `LabelMatrix`", MATRIX, hebb),
    "hebb-one": Call("Hebb for one pair", "NumPy, keeping U", one_pair, **BASIS, **EXACT),
    "bayes": readout("Bayes weights", TREES, bayes, by("bayes"), **CLOSE),
    "centred": readout("Centred Hebb", TREES, centred, by("centred"), 2000, **CLOSE),
    "constant": Call("The constant guess", "NumPy", constant, **BASIS, **EXACT),
    "function": readout(
        "A read-out of your own", TREES, lambda *signs: hebb(*map(np.float64, signs)), by(hebb)
    ),
    "ridge": readout(
        "Ridge at a given penalty", TREES, ridge, at_proofs_penalty, peer="`Ridge`", **CLOSE
    ),
    "ridge-tuned": readout(
        "Tuned ridge", TREES, tuned_ridge, by("ridge"), 1500, peer="`RidgeCV`", check=None
    ),
}
