"""The tables behind a class's page."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.weights import draw_places
from faithful_embedding.diagnosis.distances import Metric
from faithful_embedding.diagnosis.spectrum import spectrum_of_basis
from faithful_embedding.embedding.readouts.registry import READOUTS
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.curve import (
    PROVED_RIDGE,
    mean_errors,
    recall_size,
    share_seen,
    with_choices,
)
from faithful_replication.pipeline.exponents import exponents
from faithful_replication.pipeline.geometry import (
    angle,
    angle_changes,
    hamming_distances,
    mean_over_pairs,
)
from faithful_replication.pipeline.measure import Measurement
from faithful_replication.pipeline.portrait import portrait
from faithful_replication.pipeline.represent import Represented
from faithful_replication.pipeline.streams import stream_for
from faithful_replication.pipeline.study import Study

_SINGULAR_VALUES = 256


def class_tables(
    study: Study, further_errors: Mapping[str, Sequence[float]]
) -> dict[str, pd.DataFrame]:
    """`further_errors` are those of the config's read-outs, as `score_choice` gives them."""
    errors = with_choices(study.curve, further_errors)
    return {
        "summary": _summary(study.measurement).assign(recall_size=recall_size(study.concepts)),
        "prediction": pd.DataFrame(map(asdict, study.measurement.predictions)),
        "advice": _advice(study.measurement),
        "margins": pd.DataFrame(study.measurement.margin_shares, columns=["margin", "share"]),
        "errors": errors,
        "curve": _with_seen(mean_errors(errors, [*READOUTS, *further_errors]), study),
        "spectrum": _spectrum(study),
        "singular_values": _ranked(study.measurement.singular_values),
        "ridge_bound": _ridge_bound(study),
        "exponents": exponents(study),
        "balls": study.balls,
        "distances": _distances(study.concepts, study.draws[-1], study.rng),
        "trials": study.trials,
        "range": study.epsilon_range,
        "angles": _mean_angle_changes(study),
        "portrait": portrait(study.concepts, stream_for("portrait", study.rng)),
    }


def _summary(measurement: Measurement) -> pd.DataFrame:
    held_out = measurement.held_out_error
    row = {
        "description": " ".join(measurement.description.split()),
        "finite": measurement.finite,
        "vc_direct": measurement.dimensions.direct,
        "vc_dual": measurement.dimensions.dual,
        "vc_status": measurement.dimensions.status,
        "sigma": measurement.variance.measured,
        "sigma_is_exact": measurement.variance.is_exact,
        "floor": measurement.floor.measured,
        "floor_low": measurement.floor.low,
        "floor_high": measurement.floor.high,
        "ties": measurement.ties if measurement.floor.is_exact else np.nan,
        "limiting_error": measurement.limiting_error.measured,
        "delta": measurement.delta,
        "epsilon": measurement.epsilon,
        "paper_size": np.nan if measurement.size is None else float(measurement.size),
        "sigma_status": measurement.variance_status,
        "sigma_high": measurement.variance.high,
        "floor_status": measurement.floor.status,
        "ties_high": measurement.ties_high,
        "spectrum_is_exact": measurement.spectrum_is_exact,
        "held_out_error": np.nan if held_out is None else held_out,
        "limiting_status": measurement.limiting_error.status,
    }
    return pd.DataFrame([row])


def _advice(measurement: Measurement) -> pd.DataFrame:
    table = pd.DataFrame(map(asdict, measurement.advice))
    return table.assign(recommendation=measurement.recommendation)


def _with_seen(curve: pd.DataFrame, study: Study) -> pd.DataFrame:
    return curve.assign(seen=[share_seen(study.concepts, size) for size in curve["size"]])


def _mean_angle_changes(study: Study) -> pd.DataFrame:
    rows = [
        (
            seen.draw.size,
            mean_over_pairs(angle_changes(study.concepts, seen), seen.draw.weights.rows),
        )
        for seen in study.draws
    ]
    return pd.DataFrame(rows, columns=["size", "change"])


def _ranked(values: ArrayLike) -> pd.DataFrame:
    """Without those that are 0 but for rounding."""
    table = pd.DataFrame({"value": values}, dtype=float).query("value > 1e-7")
    return table.assign(rank=np.arange(1, len(table) + 1))


def _spectrum(study: Study) -> pd.DataFrame:
    """The leading singular values of U/√M, for the largest basis that ridge was run on."""
    within = [seen.draw for seen in study.draws if seen.draw.size <= study.ridge_size]
    if not within:
        return pd.DataFrame()
    size = within[-1].size
    values = spectrum_of_basis(study.concepts, within[-1].basis).values[:_SINGULAR_VALUES]
    table = _ranked(np.sqrt(size) * values[values > 1e-6])
    return table.assign(size=size)[["size", "value", "rank"]]


def _ridge_bound(study: Study) -> pd.DataFrame:
    """The bound at each size, and the error at its penalty where ridge was run."""
    bounds = pd.DataFrame(study.measurement.ridge_bounds, columns=["size", "bound"])
    errors = mean_errors(study.curve, [PROVED_RIDGE]).drop(columns="readout")
    return bounds.merge(errors.astype(float).astype({"size": int}), how="left")


def _distances(concepts: ConceptClass, seen: Represented, rng: np.random.Generator) -> pd.DataFrame:
    first, second = draw_places(seen.draw.weights.rows, (2, 200), rng)
    points = seen.draw.hypotheses
    true = np.diag(Metric(concepts, 2**16, rng)(points[first], points[second]))
    hamming = hamming_distances(seen, first, second)
    columns = {"true": true, "hamming": hamming, "angle": angle(hamming)}
    return pd.DataFrame({"size": seen.draw.size, **columns})


TABLES = {
    "options": Table(
        "Key of the class's entry in the config; a class that a rule saved has no such table",
        {
            "option": "`kind`, or an option's name",
            "value": "as text, cut at 80 characters; of an absolute path, only the last part",
        },
    ),
    "summary": Table(
        "Class (one row)",
        {
            "description": (
                "the class in words: a built-in one with its options' values, and yours as the "
                "first paragraph of its docstring"
            ),
            "finite": "whether the class is a finite table of labels",
            "vc_direct, vc_dual": "the direct and the dual VC dimension",
            "vc_status": "whether they are `exact`, an `upper bound` or a `lower estimate`",
            "sigma": "σ; if sampled, the least over the points tried, so the true σ may be lower",
            "sigma_is_exact": "whether σ is computed or stated, and not sampled",
            "sigma_high": "an upper limit for σ, at 3 standard errors",
            "floor": "the share of pairs with μ < 0",
            "floor_low, floor_high": (
                "its limits, at 2.58 standard errors; a pair whose μ is within 3 standard errors "
                "of 0 counts only in the upper one"
            ),
            "ties": (
                "the share of pairs with μ = 0; empty if the floor is sampled, and 0 if the class "
                "states its floor, which also states that there are no ties"
            ),
            "ties_high": "an upper limit for that share",
            "limiting_error": (
                "the floor plus half the ties, which Hebb's mean error tends to as M grows"
            ),
            "sigma_status, floor_status, limiting_status": (
                "whether σ, the floor and the limiting error are shown to be `zero`, shown to be "
                "`positive`, or `unresolved`"
            ),
            "delta": "δ",
            "epsilon": (
                "the ε at which Theorem 5 is tested; below 2σ, and below the limiting error if "
                "that is positive"
            ),
            "paper_size": "the M that Theorem 5 asks for at this ε and δ; empty if `sigma` is 0",
            "spectrum_is_exact": (
                "whether `singular_values.parquet` is exact, and not from a sampled table"
            ),
            "held_out_error": (
                "ridge's error on a label whose row and column are left out, with the rest of the "
                "table (a sample, if it is large) as the basis; empty unless the class is finite, "
                "with at least two rows and columns"
            ),
            "recall_size": (
                "the least M at which a basis is expected to hold both the hypothesis and the "
                "input of half of the pairs; empty unless the class is finite"
            ),
        },
    ),
    "errors": Table(
        "Basis of the learning curve",
        {
            "size, READOUT, ridge at 4N, relative_penalty": (
                "as in `scores/curve.parquet`, and with your read-outs, which count as costly"
            ),
        },
    ),
    "curve": Table(
        "Read-out and M at which it was run",
        {
            "readout": "its name",
            "size": "M",
            "bases": "how many bases it was run on",
            "error, low, high": "its mean error over them, and the mean's limits",
            "seen": (
                "the expected share of the class's pairs whose hypothesis and input are both in "
                "the basis; empty unless the class is finite"
            ),
        },
    ),
    "prediction": Table(
        "M",
        {
            "size": "M",
            "predicted": "Hebb's mean error, as predicted from the margins μ",
            "extrapolated": (
                "whether the prediction assumes that the error above the floor falls as 1/√M"
            ),
            "margin_bound": (
                "a bound on Hebb's mean error, the least over τ of Pr[μ ≤ τ] + exp(−Mτ²/2); if μ "
                "is sampled, its upper limit at 3 standard errors"
            ),
            "margin_bound_low": "that bound's lower limit, which is no lower bound on the error",
        },
    ),
    "advice": Table(
        "Read-out and wanted error, as `diagnose` advises them",
        {
            "readout": "`hebb`, or `ridge` with its penalty tuned",
            "error": "the mean error that is wanted",
            "size": "about the least M that is shown to give it; empty if none is",
            "advice": "that M in words, or why there is none",
            "recommendation": "which read-out to use and at what M; the same in every row",
        },
    ),
    "margins": Table(
        "Quantile of μ, in 401 even steps",
        {
            "margin": "μ at this quantile",
            "share": "the quantile: at least this share of the pairs have μ ≤ `margin`",
        },
    ),
    "trials": Table(
        "Basis of the paper's M; no file if that M is out of reach or does not exist",
        {
            "trial, hebb_error, hebb_low, hebb_high, vote_error, vote_low, vote_high": (
                "as in `scores/trials-N.parquet`"
            ),
            "direct_deviation, dual_deviation, isometry_deviation": "as there",
            "direct_is_exact, dual_is_exact": "as there",
        },
    ),
    "range": Table(
        "Basis at a further ε",
        {"epsilon, size, hebb_error, hebb_low, hebb_high": "as in `scores/range.parquet`"},
    ),
    "ridge_bound": Table(
        "M at which the bound is known",
        {
            "size": "M",
            "bound": (
                "the proved bound on ridge's mean error at λ = 4(M + 1), from the class's singular "
                "values; it can exceed 1"
            ),
            "bases": "how many bases ridge was run on at that penalty; empty if none",
            "error, low, high": "its mean error over them, and the mean's limits",
        },
    ),
    "exponents": Table(
        "Penalty of ridge; none unless two sizes of at least 64 can be fitted",
        {
            "readout": "`ridge` for the tuned penalty, or `ridge at 4N`",
            "first, last": "the least and the greatest M in the fit",
            "exponent, low, high": (
                "the β for which the mean error falls as 1/M to the power β, and its limits"
            ),
            "bound_exponent": "the same β for the proved bound, over the same sizes",
        },
    ),
    "singular_values": Table(
        "Singular value of the class's labels, up to 1,024, without zeros",
        {
            "value": "scaled so that the squares of all of them sum to 1",
            "rank": "its place, from 1 for the largest",
        },
    ),
    "spectrum": Table(
        "Singular value of one basis's U, up to 256, without zeros",
        {
            "size": "M, the largest at which ridge was run",
            "value": "the singular value of U/√M",
            "rank": "its place, from 1 for the largest",
        },
    ),
    "distances": Table(
        "Random pair of hypotheses, of 200",
        {
            "size": "M, the largest of the learning curve",
            "true": "their distance; estimated from 65,536 inputs if there is no formula",
            "hamming": "the share of the basis's M inputs on which they differ",
            "angle": "the angle between their two vectors of M labels, in units of π",
        },
    ),
    "angles": Table(
        "M of the learning curve, on one basis",
        {
            "size": "M",
            "change": (
                "how far multiplying by U moves the angle between two hypotheses' vectors of "
                "labels, on average, in units of π"
            ),
        },
    ),
}
