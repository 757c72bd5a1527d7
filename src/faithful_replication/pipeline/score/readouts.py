"""Error against M, for every read-out on the same bases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

import numpy as np
import pandas as pd

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.diagnosis.spectrum import proved_penalty
from faithful_embedding.embedding.basis import Basis
from faithful_embedding.embedding.hebb import holding_agreements
from faithful_embedding.embedding.readouts.base import Readout
from faithful_embedding.embedding.readouts.registry import READOUTS, ReadoutChoice
from faithful_embedding.embedding.readouts.ridge import RidgeReadout
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.class_file import read_class
from faithful_replication.pipeline.curve import PROVED_RIDGE
from faithful_replication.pipeline.records import write_records
from faithful_replication.pipeline.represent import (
    Represented,
    read_represented,
    write_representations,
)
from faithful_replication.pipeline.sample import Draw
from faithful_replication.pipeline.streams import stream, stream_for
from faithful_replication.pipeline.tables import write_table
from faithful_replication.running.job import Job

_RIDGE_NOTES = [PROVED_RIDGE, "relative_penalty"]


def curve_job(job: Job) -> None:
    concepts, ridge_size = read_class(job.input.concepts), job.params.ridge_size
    stored = job.input.draws, job.input.representations
    rng = stream(job.params.seed, "score_curve", job.wildcards.name)
    write_table(score_curve(concepts, read_represented(*stored), ridge_size, rng), job.output[0])
    kept = kept_bases(read_represented(*stored), ridge_size)
    write_records((seen.draw for seen in kept), job.output.draws)
    write_representations(kept, job.output.representations)


def readout_job(job: Job) -> None:
    # Before the class, whose stored points must find that class's own neighbours.
    choice = job.params.readout.load()
    concepts = read_class(job.input.concepts)
    draws = read_represented(job.input.draws, job.input.representations)
    rng = stream(job.params.seed, "score_readout", job.wildcards.name, job.wildcards.readout)
    errors = score_choice(concepts, draws, choice, job.params.ridge_size, rng)
    write_table(pd.DataFrame({"error": errors}), job.output[0])


def score_curve(
    concepts: ConceptClass, draws: Iterable[Represented], ridge_size: int, rng: np.random.Generator
) -> pd.DataFrame:
    """A row for each basis, with the error of each built-in read-out that was run on it."""
    return judged_curves(concepts, draws, ridge_size, rng, [concepts])[0]


def judged_curves(
    concepts: ConceptClass,
    draws: Iterable[Represented],
    ridge_size: int,
    rng: np.random.Generator,
    judges: Sequence[ConceptClass],
) -> list[pd.DataFrame]:
    """`score_curve` with the same scores counted against the labels of each judge in turn."""
    curves: list[list[dict[str, object]]] = [[] for _ in judges]
    streams = {name: stream_for(name, rng) for name in READOUTS}
    for seen, affordable in _with_budget(draws, ridge_size):
        basis = holding_agreements(concepts, seen.draw.basis.holding_labels(concepts), seen.direct)
        scores: dict[str, np.ndarray] = {}
        notes: dict[str, object] = {}
        for name, readout in _readouts(concepts, basis, affordable, streams):
            scores[name] = readout.scores(seen.direct, seen.dual)
            notes |= readout.notes() if name in READOUTS else {}
        for rows, judge in zip(curves, judges, strict=True):
            errors = zip(scores, _errors(scores.values(), seen.draw, judge), strict=True)
            rows.append({"size": seen.draw.size, **dict(errors), **notes})
    # The checks look for these columns even where no size is within `ridge_size`.
    expected = ["size", *READOUTS, *_RIDGE_NOTES]
    tables = map(pd.DataFrame, curves)
    return [table.reindex(columns=list(dict.fromkeys([*expected, *table]))) for table in tables]


def _readouts(
    concepts: ConceptClass,
    basis: Basis,
    affordable: bool,
    streams: Mapping[str, np.random.Generator],
) -> Iterator[tuple[str, Readout]]:
    """One at a time, as each may hold a large matrix."""
    for name, kind in READOUTS.items():
        if affordable or not kind.is_costly:
            yield name, kind(concepts, basis, streams[name])
    if affordable:
        penalty = proved_penalty(basis.shape[1])
        yield PROVED_RIDGE, RidgeReadout(concepts, basis, streams["ridge"], penalty)


def kept_bases(draws: Iterable[Represented], ridge_size: int) -> list[Represented]:
    """Those that later jobs need: the costly read-outs' bases, and the first of each size."""
    kept: list[Represented] = []
    for seen, affordable in _with_budget(draws, ridge_size):
        if affordable or not kept or seen.draw.size != kept[-1].draw.size:
            kept.append(seen)
    return kept


def score_choice(
    concepts: ConceptClass,
    draws: Iterable[Represented],
    choice: ReadoutChoice,
    ridge_size: int,
    rng: np.random.Generator,
    judge: ConceptClass | None = None,
) -> list[float]:
    """One more read-out's error on each basis that the costly read-outs get."""
    errors: list[float] = []
    for seen, affordable in _with_budget(draws, ridge_size):
        if affordable:
            scores = choice.prepare(concepts, seen.draw.basis, rng).scores(seen.direct, seen.dual)
            errors += _errors([scores], seen.draw, judge or concepts)
    return errors


def _with_budget(
    draws: Iterable[Represented], ridge_size: int
) -> Iterator[tuple[Represented, bool]]:
    """Each basis, and whether the costly read-outs get it: the first few, up to `ridge_size`."""
    for size, group in groupby(draws, key=lambda seen: seen.draw.size):
        budget = np.clip(2**13 // size, 4, 24) if size <= ridge_size else 0
        yield from ((seen, repeat < budget) for repeat, seen in enumerate(group))


def _errors(scores: Iterable[np.ndarray], draw: Draw, judge: ConceptClass) -> list[float]:
    # Laid out as the votes come, which makes the product four times as fast.
    truth, weights = np.asfortranarray(judge.labels(draw.hypotheses, draw.inputs)), draw.weights
    return [float(weights.mean(each * truth <= 0)) for each in scores]


TABLES = {
    "curve": Table(
        "Basis of the learning curve",
        {
            "size": "M",
            "READOUT": (
                "each built-in read-out's error on this basis; the costly ones (`ridge` and "
                "`centred`) are empty except on the first 4 to 24 bases of each size up to "
                "`ridge_size`"
            ),
            "ridge at 4N": (
                "ridge's error at λ = 4(M + 1), the penalty for which its bound is proved; empty "
                "where `ridge` is"
            ),
            "relative_penalty": "ridge's tuned λ, divided by M; empty where `ridge` is",
        },
    ),
    "readouts/READOUT": Table(
        "Basis on which `ridge` was run, in the order of `curve.parquet`; a file for each "
        "read-out of yours",
        {"error": "the read-out's error"},
    ),
}
