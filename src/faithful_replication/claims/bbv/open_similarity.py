"""The second open problem: mapping 1 with a similarity that is not a kernel."""

import itertools

import numpy as np
import pandas as pd
from scipy.ndimage import shift

import faithful_embedding as fe
from faithful_embedding.arrays import Floats
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.kernels.margins import unit_rows
from faithful_replication.claims import units
from faithful_replication.claims.bbv.sweeps import EPSILON
from faithful_replication.claims.bbv.witness import kept_margin
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import measured
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.mappings.linear_learner import ridge_classifier

CLAIM = Claim(
    "bbv.open-similarity",
    "Open: similarities that are not kernels",
    figure="similarity",
    reading_figures={"goodness": "similarity-gaps"},
    place=150,
    has_bound=False,
)

_TASKS = {"digits-3-8": ([3], [8]), "digits-even-odd": ([0, 2, 4, 6, 8], [1, 3, 5, 7, 9])}
_PER_LABEL = (1, 2, 4, 8, 16, 32, 64)


def best_overlap(first: Floats, second: Floats) -> Floats:
    """The largest dot product of two 8 × 8 images, over shifts by up to one pixel each way."""
    squares = second.reshape(-1, 8, 8)
    moves = itertools.product([0], [-1, 0, 1], [-1, 0, 1])
    shifted = (shift(squares, move, order=0).reshape(second.shape) for move in moves)
    return np.asarray(np.max([first @ images.T for images in shifted], axis=0))


def negative_share(similarities: Floats) -> float:
    """The share of the spectrum, by absolute value, that no Φ can account for."""
    values = np.linalg.eigvalsh(similarities)
    return float(-values[values < 0].sum() / np.abs(values).sum())


def similarity_gaps(similarities: Floats, labels: Floats) -> Floats:
    """E[K(x,x′) | same label] − E[K(x,x′) | other label] for each x, leaving out x′ = x."""
    agreement = np.outer(labels, labels) - np.eye(len(labels))
    own, other = (similarities.mean(axis=1, where=agreement == side) for side in (1, -1))
    return np.asarray(own - other)


def errors_of(images: Floats, labels: Floats, each: int, rng: np.random.Generator) -> list[float]:
    """Test errors of the plain vote and of ridge, with `each` landmarks of either label."""
    train, test = np.array_split(rng.permutation(len(images)), 2)
    chosen = np.concatenate([rng.choice(train[labels[train] == side], each) for side in (1, -1)])
    mapping = fe.KernelFeatures(best_overlap, mapping=1, landmarks=images[chosen])
    features = mapping.fit(images[train]).transform(images)
    vote = np.mean(labels[test] * (features[test] @ labels[chosen]) <= 0)
    learner = ridge_classifier(features[train], labels[train])
    return [vote, 1 - learner.score(features[test], labels[test])]


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    from sklearn.datasets import load_digits

    pixels, digits = load_digits(return_X_y=True)
    verdicts, all_gaps, rows = [], [], []
    for task, (positive, negative) in _TASKS.items():
        chosen = np.isin(digits, positive + negative)
        images = unit_rows(pixels[chosen])
        labels = np.where(np.isin(digits[chosen], positive), 1.0, -1.0)
        similarities = best_overlap(images, images)
        gaps, share = similarity_gaps(similarities, labels), negative_share(similarities)
        all_gaps.append(pd.DataFrame({"task": task, "gap": gaps, "negative_share": share}))
        gamma = kept_margin(gaps, np.full(len(gaps), 1 / len(gaps)), EPSILON)
        detail = (
            "For each image, we take its mean similarity to images of its own label, minus that "
            f"to the others. The figure is the gap γ that {1 - EPSILON:.0%} of the images reach. "
            f"Negative eigenvalues make up {share:.1%} of the similarity's spectrum."
        )
        if gamma <= 0:
            detail += " As γ is not positive, Balcan and Blum's condition is not met here."
        verdicts.append(
            measured(
                CLAIM,
                f"{task}/goodness",
                Evidence.exact(gamma),
                detail,
                unit="gap in mean similarity, γ",
            )
        )
        rows += [
            (task, 2 * each, *errors_of(images, labels, each, rng))
            for each in _PER_LABEL
            for _ in range(settings.repeats(20))
        ]

    wide = pd.DataFrame(rows, columns=["task", "landmarks", "vote", "trained"])
    errors = wide.melt(["task", "landmarks"], var_name="separator", value_name="error")
    most = errors.landmarks.max()
    for (task, separator), own in errors[errors.landmarks == most].groupby(["task", "separator"]):
        detail = (
            f"The figure is the test error of mapping 1 with {most} landmarks, over {len(own)} "
            "splits."
        )
        verdicts.append(
            measured(
                CLAIM,
                f"{task}/{separator}",
                Evidence.mean_share(own.error),
                detail,
                unit=units.IMAGES_WRONG,
            )
        )
    return Findings(verdicts, {"gaps": pd.concat(all_gaps), "errors": errors})


TABLES = {
    "gaps": Table(
        "Task and digit image, under a similarity that is not a kernel",
        {
            "task": "3 against 8, or even against odd",
            "gap": (
                "the image's mean similarity to the others of its label, less that to images of "
                "the other label"
            ),
            "negative_share": (
                "the negative eigenvalues' share of the task's table of similarities, by "
                "absolute value; a kernel would have 0"
            ),
        },
    ),
    "errors": Table(
        "Task, number of landmarks, random split and separator",
        {
            "task": "3 against 8, or even against odd",
            "landmarks": "how many were drawn, half of each label",
            "separator": (
                "a `vote` of the landmarks' labels, weighted by similarity, or ridge `trained` "
                "on mapping 1"
            ),
            "error": "the error on the test half of the images",
        },
    ),
}
