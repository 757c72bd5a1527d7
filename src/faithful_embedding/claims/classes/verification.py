"""The last stage for a class: all its verdicts, and the tables behind its notebook."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import groupby

import numpy as np
import pandas as pd

from faithful_embedding.claims.classes import geometry, guarantees, identities, learning
from faithful_embedding.claims.classes.curve import mean_errors
from faithful_embedding.claims.classes.draws import Represented
from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.classes.trials import hamming_distances
from faithful_embedding.claims.findings import Findings
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.distances import Metric

_LARGEST_DOUBLE_SUM = 1024


def verify(
    name: str,
    cls: ConceptClass,
    found: Measurement,
    trials: pd.DataFrame,
    curve: pd.DataFrame,
    curve_draws: Iterable[Represented],
    ridge_size: int,
    rng: np.random.Generator,
) -> Findings:
    one_a_size = [next(group) for _, group in groupby(curve_draws, lambda seen: seen.draw.size)]
    small = [s for s in one_a_size if s.draw.size <= _LARGEST_DOUBLE_SUM] or one_a_size[:1]
    balls = geometry.shrinking_balls(cls, rng)
    # The trials are points of the curve too, and often its last.
    longest = curve
    if len(trials):
        longest = pd.concat([curve, pd.DataFrame({"size": found.size, "hebb": trials.hebb_error})])
    verdicts = [
        geometry.proposition_1(name, cls, rng),
        geometry.theorem_3(name, found.dimensions),
        guarantees.theorem_4(name, found, trials),
        geometry.definition_7(name, found),
        geometry.definition_7_subsets(name, found, balls),
        guarantees.lemma_6(name, found, trials),
        guarantees.lemma_7(name, found, trials),
        geometry.lemma_8(name, found),
        identities.lemma_8_average(name, cls, small),
        identities.equation_9(name, cls, small),
        guarantees.theorem_5_metric(name, found, trials),
        geometry.angle_faithfulness(name, cls, found, rng),
        guarantees.theorem_5(name, found, trials),
        learning.no_variance_bound(name, found, longest),
        learning.efficient_learning(name, found, longest),
        learning.rotation(name, curve),
        learning.bayes_weights(name, curve, ridge_size),
        learning.margin_bound(name, found, curve),
        learning.learning_curve(name, found, curve),
        learning.ridge(name, found, curve),
    ]
    tables = {
        "summary": _summary(found),
        "prediction": pd.DataFrame(map(asdict, found.predictions)),
        "margins": pd.DataFrame(found.margin_shares, columns=["margin", "share"]),
        "errors": curve.drop(columns="singular_values"),
        "curve": mean_errors(curve),
        "spectrum": _spectrum(curve),
        "balls": balls,
        "distances": _distances(cls, one_a_size[-1], rng),
        "trials": trials,
    }
    return Findings(verdicts, {key: table for key, table in tables.items() if len(table)})


def _summary(found: Measurement) -> pd.DataFrame:
    row = {
        "description": " ".join(found.description.split()),
        "finite": found.finite,
        "vc_direct": found.dimensions.direct,
        "vc_dual": found.dimensions.dual,
        "vc_status": found.dimensions.status,
        "sigma": found.variance.estimate,
        "sigma_is_exact": found.variance.low == found.variance.high,
        "floor": found.floor.estimate,
        "floor_low": found.floor.low,
        "floor_high": found.floor.high,
        "ties": found.ties,
        "limiting_error": found.limiting_error.estimate,
        "delta": found.delta,
        "epsilon": found.epsilon,
        "paper_size": np.nan if found.size is None else float(found.size),
    }
    return pd.DataFrame([row])


def _spectrum(curve: pd.DataFrame) -> pd.DataFrame:
    """The leading singular values of U/√M, for the last basis that was factored."""
    last = curve.dropna(subset="stable_rank").tail(1)[["size", "singular_values"]]
    values = last.explode("singular_values").rename(columns={"singular_values": "value"})
    return values.astype({"value": float}).assign(rank=np.arange(1, len(values) + 1))


def _distances(cls: ConceptClass, seen: Represented, rng: np.random.Generator) -> pd.DataFrame:
    first, second = rng.integers(len(seen.direct), size=(2, 200))
    points = seen.draw.hypotheses
    true = np.diag(Metric(cls, 2**16, rng)(points[first], points[second]))
    hamming = hamming_distances(seen, first, second)
    columns = {"true": true, "hamming": hamming, "angle": geometry.angle(hamming)}
    return pd.DataFrame({"size": seen.draw.size, **columns})
