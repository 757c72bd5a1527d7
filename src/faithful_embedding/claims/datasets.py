"""Cross-validated error against dimension on a data set, for each way of making features."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.kernel_approximation import Nystroem
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from faithful_embedding.claims.findings import Findings
from faithful_embedding.claims.linear_learner import ridge_classifier
from faithful_embedding.estimators.classifier import FaithfulClassifier
from faithful_embedding.estimators.kernel_features import KernelFeatures
from faithful_embedding.kernels.black_box import BatchKernel, BlackBox
from faithful_embedding.kernels.landmarks import uniform
from faithful_embedding.signs.spans import spans

Array = NDArray[Any]
Kernel = str | BatchKernel

SVM_ROWS = 5000  # the SVM holds the square of this; it learns from a sample of larger folds
MAX_FEATURE_CELLS = 110_000_000
_NEEDS_POSITIVE = ("chi2", "additive_chi2")


def study_dataset(
    load: Callable[[], tuple[Array, Array]],
    kernel: Kernel,
    kernel_name: str,
    dimensions: Sequence[int],
    folds: int,
    rng: np.random.Generator,
) -> Findings:
    """Study the data that `load` reads. Its margin is unknown, so no claim is decided."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as reading:
        X, y = load()
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as fitting:
        errors = cross_validate(X, y, kernel, dimensions, folds, rng)
    missing = pd.isna(X).reshape(len(X), -1)
    summary = {
        "rows": len(X),
        "columns": missing.shape[1],
        "classes": len(np.unique(y)),
        "missing_cells": missing.sum(),
        "rows_with_missing": missing.any(axis=1).sum(),
        "is_text": X.ndim == 1,
        "kernel": kernel_name,
        "svm_rows": min(SVM_ROWS, errors.training_rows.max()),
        "mapping_3_landmarks": _mapping_3_landmarks(dimensions, errors.training_rows.min()),
    }
    # An indefinite kernel warns at every fit, each time with other figures: keep the last.
    last = {str(note.message).partition(":")[0]: note for note in fitting}
    notes = pd.DataFrame({"note": [str(note.message) for note in [*reading, *last.values()]]})
    return Findings([], {"errors": errors, "summary": pd.DataFrame([summary]), "notes": notes})


def cross_validate(
    X: Array,
    y: Array,
    kernel: Kernel,
    dimensions: Sequence[int],
    folds: int,
    rng: np.random.Generator,
) -> pd.DataFrame:
    """The test error of each method in each stratified fold. X holds vectors, or strings."""
    classes = np.unique(y, return_inverse=True)[1]
    _check(X, classes, kernel, max(dimensions), folds)
    splitter = StratifiedKFold(folds, shuffle=True, random_state=_seed(rng))
    splits = list(splitter.split(X, classes))
    most = min(len(train) for train, _ in splits)
    rows = []
    for fold, (train, test) in enumerate(splits):
        seen, unseen = prepared(X[train], X[test], kernel)
        rows += [
            (method, dimension, fold, len(train), np.mean(predicted != classes[test]))
            for method, dimension, predicted in _predictions(
                seen, classes[train], unseen, kernel, dimensions, most, rng
            )
        ]
    return pd.DataFrame(rows, columns=["method", "dimension", "fold", "training_rows", "error"])


def _check(X: Array, classes: Array, kernel: Kernel, dimension: int, folds: int) -> None:
    if X.ndim == 1 and isinstance(kernel, str):
        raise ValueError(f"text needs a string kernel, as kernel: file.py:function, not {kernel!r}")
    if (np.bincount(classes) >= folds).sum() < 2:
        raise ValueError(f"{folds} folds need two classes of at least {folds} rows; lower `folds`")
    if len(X) * dimension > MAX_FEATURE_CELLS:
        raise ValueError(
            f"{len(X):,} rows × {dimension:,} dimensions is over the limit of "
            f"{MAX_FEATURE_CELLS:,} feature values; lower `dimensions`"
        )


def prepared(train: Array, test: Array, kernel: Kernel) -> tuple[Array, Array]:
    """Impute and scale vectors by what the training rows show. Strings stay as they are."""
    if train.ndim == 1:
        return train, test
    scaler = MinMaxScaler(clip=True) if kernel in _NEEDS_POSITIVE else StandardScaler()
    steps = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), scaler)
    return steps.fit_transform(train), steps.transform(test)


def _predictions(
    train: Array,
    classes: Array,
    test: Array,
    kernel: Kernel,
    dimensions: Sequence[int],
    most: int,
    rng: np.random.Generator,
) -> Iterator[tuple[str, float, Array]]:
    """Each method's name, dimension and predictions. No fold has more than `most` landmarks."""
    gamma = KernelFeatures(kernel, mapping=1, n_landmarks=1, random_state=rng).fit(train).gamma_
    yield "majority", np.nan, DummyClassifier().fit(train, classes).predict(test)
    yield "kernel svm", np.nan, _svm_predictions(train, classes, test, kernel, gamma, rng)

    for size in sorted({min(dimension, most) for dimension in dimensions}):
        # One seed gives mappings 1 and 2 the same landmarks.
        mapping = partial(KernelFeatures, kernel, n_landmarks=size, random_state=_seed(rng))
        landmarks = _mapping_3_landmarks(dimensions, most)
        transformers = {
            "mapping 1": mapping(mapping=1),
            "mapping 2": mapping(mapping=2),
            "mapping 3": mapping(mapping=3, n_landmarks=landmarks, n_components=size),
        }
        if isinstance(kernel, str):  # Nystroem takes neither strings nor a kernel on blocks
            transformers["nystroem"] = Nystroem(
                kernel, gamma=gamma, n_components=size, random_state=_seed(rng)
            )
        for method, transformer in transformers.items():
            learner = ridge_classifier(transformer.fit_transform(train), classes)
            yield method, size, learner.predict(transformer.transform(test))

    for size in sorted(set(dimensions)) if train.ndim == 2 else ():
        dual = FaithfulClassifier(n_hypotheses=size, random_state=_seed(rng))
        yield "dual", size, dual.fit(train, classes).predict(test)


def _svm_predictions(
    train: Array,
    classes: Array,
    test: Array,
    kernel: Kernel,
    gamma: float | None,
    rng: np.random.Generator,
) -> Array:
    if isinstance(kernel, str):
        kernel = partial(pairwise_kernels, metric=kernel, filter_params=True, gamma=gamma)
    # The first row of each class is always in, so that a rare class does not vanish.
    firsts = np.unique(classes, return_index=True)[1]
    rows = np.union1d(uniform(len(train), SVM_ROWS, rng), firsts)
    ask = BlackBox(kernel)
    svm = SVC(kernel="precomputed").fit(ask.gram(train[rows]), classes[rows])
    blocks = (ask(test[chunk], train[rows]) for chunk in spans(len(test), SVM_ROWS))
    return np.concatenate([svm.predict(block) for block in blocks])


def _mapping_3_landmarks(dimensions: Sequence[int], training_rows: int) -> int:
    return min(2 * max(dimensions), training_rows)


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**32))
