"""Completing a table of classifiers against the images that they get right."""

from itertools import product

import numpy as np
import pandas as pd

import faithful_embedding as fe
from faithful_embedding.arrays import Floats, Mask
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.descriptions import Table

SIZES = (5, 10, 25, 50)
_SHARES_SEEN, _PICTURED_SHARE = (0.05, 0.1, 0.25, 0.5, 0.9), 0.25
_BINS = 10


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    scale = min(settings.effort, 4) ** 0.5
    truth = digit_exam(max(16, round(100 * scale)), max(60, round(200 * scale)), rng)
    # One draw serves every share, so a larger share has the cells of a smaller one.
    draws = rng.random(truth.shape)
    trials = [_trial(truth, draws < share, share) for share in _SHARES_SEEN]
    cells = pd.concat([cells for cells, _ in trials], ignore_index=True)
    rows = compare_choices(truth, rng.permutation(len(truth)) < len(truth) // 2, rng)
    tables = {
        "cells": cells[cells.share == _PICTURED_SHARE],
        "curve": pd.DataFrame([errors for _, errors in trials]),
        "calibration": calibration(cells[~cells.seen]),
        "scores": pd.DataFrame(
            {"picked": picked, "size": size, **Evidence.mean_share(group.score_error)._asdict()}
            | {**group[["half_width", "covered"]].mean(), "rows": len(group)}
            for (picked, size), group in rows.groupby(["picked", "size"], sort=False)
        ),
    }
    # The fit is in single precision, whose last digits differ from CPU to CPU.
    return Findings([], {name: table.round(4) for name, table in tables.items()})


def digit_exam(models: int, images: int, rng: np.random.Generator) -> Mask:
    """Whether each classifier names each digit rightly. They differ in their learning rule, in how
    many examples they saw, and in which pixels."""
    from sklearn.datasets import load_digits
    from sklearn.linear_model import RidgeClassifier
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.tree import DecisionTreeClassifier

    pixels, digits = load_digits(return_X_y=True)
    asked, pool = np.split(rng.permutation(len(digits)), [images])
    learners = [
        RidgeClassifier(alpha=100),
        MultinomialNB(),
        KNeighborsClassifier(1),
        DecisionTreeClassifier(random_state=0),
    ]
    rows = []
    for number, examples in enumerate(np.geomspace(21, 400, models).astype(int)):
        seen = rng.choice(pool, examples, replace=False)
        view = pixels[:, rng.permutation(64)[: rng.integers(16, 65)]]
        model = learners[number % len(learners)].fit(view[seen], digits[seen])
        rows.append(model.predict(view[asked]) == digits[asked])
    return np.array(rows)


def compare_choices(truth: Mask, new: Mask, rng: np.random.Generator) -> pd.DataFrame:
    """What is said of each `new` row after a few columns, picked in each of three ways."""
    completer, rows = fe.Completer().fit(truth[~new]), truth[new]
    orders = {
        "random": rng.random(rows.shape).argsort(axis=1),
        "chosen": completer.next_inputs(None, max(SIZES))[None],
        "adaptive": np.array([adaptive_order(completer, row, max(SIZES)) for row in rows]),
    }
    parts = []
    for (picked, order), size in product(orders.items(), SIZES):
        seen = np.zeros(rows.shape, bool)
        np.put_along_axis(seen, order[:, :size], True, axis=1)
        filled = completer.complete(np.where(seen, rows, np.nan))
        figures = judged(rows, filled.probabilities, filled.row_intervals)
        parts.append(figures.assign(size=size, picked=picked))
    return pd.concat(parts, ignore_index=True)


def judged(truth: Mask, probabilities: Floats, intervals: Floats) -> pd.DataFrame:
    """Each row's errors. They count the whole row, so all ways are judged on the same cells."""
    scores, (low, high) = truth.mean(axis=1), intervals.T
    return pd.DataFrame(
        {
            "label_error": ((probabilities > 0.5) != truth).mean(axis=1),
            "score_error": abs(probabilities.mean(axis=1) - scores),
            "half_width": (high - low) / 2,
            "covered": (low <= scores) & (scores <= high),
        }
    )


def adaptive_order(completer: "fe.Completer", truth: Mask, count: int) -> list[int]:
    """The columns that this row runs, if each answer guides the next choice."""
    row, order = np.full(len(truth), np.nan), []
    for _ in range(count):
        (column,) = completer.next_inputs(row)
        row[column] = truth[column]
        order.append(column)
    return order


def calibration(gaps: pd.DataFrame) -> pd.DataFrame:
    """For each tenth of the range of probabilities: their mean, and how often the label was +1."""
    bins = np.minimum(gaps.probability * _BINS, _BINS - 1).astype(int)
    return gaps.groupby(bins.to_numpy()).agg(
        stated=("probability", "mean"), observed=("truth", "mean"), cells=("truth", "size")
    )


def _trial(truth: Mask, seen: Mask, share: float) -> tuple[pd.DataFrame, dict[str, float]]:
    from faithful_embedding.completion.held_out import majority

    filled = fe.complete(np.where(seen, truth, np.nan))
    commonest = majority(np.where(truth, np.int8(1), np.int8(-1)) * seen)
    row, column = np.indices(truth.shape)
    cells = {
        "row": row,
        "column": column,
        "truth": truth,
        "seen": seen,
        "probability": filled.probabilities,
    }
    errors = {
        "share": share,
        "error": (filled.labels != truth)[~seen].mean(),
        "expected": np.nan if filled.expected_error is None else filled.expected_error,
        "majority": (commonest != truth)[~seen].mean(),
    }
    flat = {name: values.ravel() for name, values in cells.items()}
    return pd.DataFrame(flat).assign(share=share), errors


TABLES = {
    "cells": Table(
        "Cell of the table of classifiers against images",
        {
            "row, column": "its place",
            "truth": "whether the classifier names the image rightly",
            "seen": "whether `complete` was given it",
            "probability": "the probability of +1 that `complete` returned",
            "share": "the chance that a cell was given",
        },
    ),
    "curve": Table(
        "Share of cells given",
        {
            "share": "that share",
            "error": "the error on the hidden cells",
            "expected": "the error that `complete` expected; empty if it could not tell",
            "majority": "the error of each column's commonest label",
        },
    ),
    "calibration": Table(
        "Tenth of the range of probabilities",
        {
            "stated": "the mean probability of the hidden cells in it",
            "observed": "the share of them that are +1",
            "cells": "how many there are",
        },
    ),
    "scores": Table(
        "Way to pick a new row's columns, and number of them run",
        {
            "picked": "`random`, `chosen` for all rows alike, or `adaptive`: one by one",
            "size": "that number",
            "measured": "the mean gap between a row's stated score and its true share of +1",
            "low, high": "that mean's one-sided 95% limits",
            "half_width": "the mean half-width of the rows' 95% limits",
            "covered": "the share of rows whose true score is within their limits",
            "rows": "how many rows there are",
        },
    ),
}
