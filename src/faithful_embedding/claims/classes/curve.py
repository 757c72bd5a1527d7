"""Error against M, for the three read-outs on the same bases."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np
import pandas as pd

from faithful_embedding.claims.classes.draws import Represented
from faithful_embedding.claims.evidence import Evidence
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.hebb import hebb_scores
from faithful_embedding.embedding.readouts import RidgeReadout, bayes_scores

READOUTS = ["hebb", "bayes", "ridge"]
_SINGULAR_VALUES = 256


def score_curve(
    cls: ConceptClass, draws: Iterable[Represented], ridge_size: int, rng: np.random.Generator
) -> pd.DataFrame:
    """A row for each basis. Ridge costs M³, so it is run on the first few, up to `ridge_size`."""
    rows = []
    for size, group in groupby(draws, key=lambda seen: seen.draw.size):
        for repeat, seen in enumerate(group):
            basis, parts = seen.draw.basis, (seen.direct, seen.dual)
            scores = {
                "hebb": hebb_scores(cls, basis, *parts),
                "bayes": bayes_scores(cls, basis, *parts),
            }
            row: dict[str, object] = {"size": size}
            if size <= ridge_size and repeat < np.clip(2**13 // size, 4, 24):
                readout = RidgeReadout(cls, basis, rng)
                scores["ridge"] = readout.scores(*parts)
                squares = readout.ridge.eigenvalues[::-1] / size  # of U/√M's singular values
                row["relative_penalty"] = readout.penalty / size
                row["stable_rank"] = squares.sum() / squares[0]
                row["singular_values"] = np.sqrt(squares[:_SINGULAR_VALUES])
            truth = cls.labels(seen.draw.hypotheses, seen.draw.inputs)
            rows.append(row | {name: np.mean(s * truth <= 0) for name, s in scores.items()})
    columns = ["size", *READOUTS, "relative_penalty", "stable_rank", "singular_values"]
    return pd.DataFrame(rows, columns=columns)


def mean_errors(curve: pd.DataFrame) -> pd.DataFrame:
    """The mean error of each read-out at each size, with its limits."""
    errors = curve.melt("size", READOUTS, var_name="readout", value_name="error").dropna()
    rows = []
    for (readout, size), group in errors.groupby(["readout", "size"], sort=False):
        mean = Evidence.mean_share(group.error)
        rows.append((readout, size, len(group), mean.measured, mean.low, mean.high))
    return pd.DataFrame(rows, columns=["readout", "size", "bases", "error", "low", "high"])
