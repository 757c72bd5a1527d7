"""The first open problem: for natural kernels, can a mapping do without D, or with less of it?"""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

import faithful_embedding as fe
from faithful_embedding.arrays import Floats
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.kernels.margins import unit_rows
from faithful_replication.claims import units
from faithful_replication.claims.bbv.instances import atoms
from faithful_replication.claims.bbv.sweeps import EPSILON, TAIL
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import Verdict, measured
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.mappings.linear_learner import ridge_classifier

CLAIM = Claim(
    "bbv.open-polynomial",
    "Open: a mapping that needs no samples",
    figure="oblivious",
    reading_figures={"pivoted": "landmark-choices", "kmeans": "landmark-choices"},
    place=140,
    has_bound=False,
)

_SIZES = (16, 32, 64, 128, 256)
_HEADLINE_SIZE = 64
_MAPPING_3_LANDMARKS = 512
_TEST_ROWS = 600
# On images of unit length: the slides' (1 + x·y)³, and an RBF kernel of about the usual width.
_KERNELS: dict[str, tuple[float, dict[str, Any]]] = {
    "polynomial": (1.0, {"degree": 3, "coef0": 1}),
    "rbf": (1.5, {}),
}


def methods(kernel: str, size: int, width: int, rng: np.random.Generator) -> dict[str, Any]:
    """Transformers that all give `size` features."""
    from sklearn.kernel_approximation import PolynomialCountSketch, RBFSampler

    gamma, params = _KERNELS[kernel]

    def landmarks(**choices: Any) -> fe.KernelFeatures:
        return fe.KernelFeatures(kernel, gamma, kernel_params=params, random_state=rng, **choices)

    oblivious: Callable[..., Any] = RBFSampler if kernel == "rbf" else PolynomialCountSketch
    seed = int(rng.integers(2**32))
    return {
        "oblivious": oblivious(gamma=gamma, n_components=size, random_state=seed, **params),
        "blind landmarks": landmarks(landmarks=unit_rows(rng.standard_normal((size, width)))),
        "mapping 2": landmarks(n_landmarks=size),
        "mapping 3": landmarks(mapping=3, n_landmarks=_MAPPING_3_LANDMARKS, n_components=size),
        "pivoted": landmarks(n_landmarks=size, landmarks="pivoted"),
        "kmeans": landmarks(n_landmarks=size, landmarks="kmeans"),
    }


def compare_on_digits(sizes: Sequence[int], splits: int, rng: np.random.Generator) -> pd.DataFrame:
    from sklearn.datasets import load_digits
    from sklearn.metrics.pairwise import pairwise_kernels

    pixels, digits = load_digits(return_X_y=True)
    images = unit_rows(pixels)
    rows = []
    for split, kernel in itertools.product(range(splits), _KERNELS):
        test, train = np.split(rng.permutation(len(images)), [_TEST_ROWS])
        gamma, params = _KERNELS[kernel]
        gram = pairwise_kernels(images[test], metric=kernel, gamma=gamma, **params)
        for size in sizes:
            for method, transformer in methods(kernel, size, images.shape[1], rng).items():
                features = transformer.fit(images[train]).transform(images)
                learner = ridge_classifier(features[train], digits[train])
                error = 1 - learner.score(features[test], digits[test])
                rows.append((kernel, method, size, split, error, _gram_error(features[test], gram)))
    return pd.DataFrame(rows, columns=["kernel", "method", "size", "split", "error", "gram_error"])


def _gram_error(features: Floats, gram: Floats) -> float:
    return float(np.linalg.norm(features @ features.T - gram) / np.linalg.norm(gram))


def rare_atoms(trials: int, rng: np.random.Generator) -> pd.DataFrame:
    """The mass that the landmarks miss on the key fact's hard instance, from a pool of samples."""
    instance, pool_size, rows = atoms(25, TAIL * EPSILON), 1000, []
    for _, choice, size in itertools.product(
        range(trials), ("uniform", "pivoted"), (4, 8, 12, 16, 20, 25, 50, 100, 200)
    ):
        pool = instance.points[instance.draw(pool_size, rng)]
        mapping = fe.KernelFeatures("linear", n_landmarks=size, landmarks=choice, random_state=rng)
        lengths = np.linalg.norm(mapping.fit(pool).transform(instance.points), axis=1)
        rows.append((choice, size, instance.masses[lengths < 0.5].sum()))
    return pd.DataFrame(rows, columns=["choice", "size", "missed"]).assign(pool=pool_size)


def summarise(errors: pd.DataFrame) -> list[Verdict]:
    """The limits describe random splits of this one data set."""
    return [
        measured(
            CLAIM,
            f"digits-{kernel}/{method.replace(' ', '-')}",
            Evidence.mean_share(own.error),
            f"The figure is the test error of ridge on {_HEADLINE_SIZE} features, over {len(own)} "
            "splits. The features' dot products differ from the kernel's values by "
            f"{own.gram_error.mean():.1%}.",
            unit=units.IMAGES_WRONG,
        )
        for (kernel, method), own in errors[errors["size"] == _HEADLINE_SIZE].groupby(
            ["kernel", "method"], sort=False
        )
    ]


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    sizes = _SIZES[: settings.repeats(len(_SIZES), least=_SIZES.index(_HEADLINE_SIZE) + 1)]
    errors = compare_on_digits(sizes, settings.repeats(4), rng)
    tables = {"digits": errors, "rare": rare_atoms(settings.repeats(10), rng)}
    return Findings(summarise(errors), tables)


TABLES = {
    "digits": Table(
        "Kernel, method, number of features and split of the digit images",
        {
            "kernel": "`polynomial` or `rbf`",
            "method": (
                "`oblivious` (random features that use no data), `mapping 2`, `mapping 3`, or "
                "mapping 2 on landmarks that are random directions (`blind landmarks`), picked "
                "greedily (`pivoted`) or cluster centres (`kmeans`)"
            ),
            "size": "the number of features",
            "split": "which random split into training and test images, from 0",
            "error": "ridge's test error on the ten digits",
            "gram_error": (
                "the relative error, in Frobenius norm, of the features' dot products as the "
                "kernel's values on the test images"
            ),
        },
    ),
    "rare": Table(
        "Draw of landmarks on an atoms instance of 25 points",
        {
            "choice": (
                "whether they are picked from the pool at random (`uniform`) or greedily "
                "(`pivoted`)"
            ),
            "size": "how many were asked for",
            "missed": "the total probability of the points that no landmark covers",
            "pool": "how many examples they were picked from",
        },
    ),
}
