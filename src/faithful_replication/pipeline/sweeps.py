"""A light study of a class, for one point of a sweep: its σ, its floor and its curves."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.diagnosis.survey import survey
from faithful_embedding.embedding.readouts.registry import READOUTS, ReadoutChoice
from faithful_replication.descriptions import Table
from faithful_replication.pipeline.class_file import read_class
from faithful_replication.pipeline.curve import mean_errors, with_choices
from faithful_replication.pipeline.represent import Represented, represent
from faithful_replication.pipeline.sample import curve_draws
from faithful_replication.pipeline.score.readouts import judged_curves, score_choice
from faithful_replication.pipeline.streams import stream, stream_for
from faithful_replication.pipeline.sweep_table import CLEAN, ERRORS
from faithful_replication.pipeline.tables import write_table
from faithful_replication.running.job import Job

_SHARE_OF_EFFORT = 1 / 4


def point_job(job: Job) -> None:
    readouts = {name: entry.load() for name, entry in job.params.readouts.items()}
    concepts = read_class(job.input.concepts)
    rng = stream(job.params.seed, "sweep_point", job.wildcards.name, job.wildcards.point)
    table = study_point(concepts, job.params.sizes, readouts, rng, **job.params.options)
    write_table(table, job.output[0])


def study_point(
    concepts: ConceptClass,
    sizes: Sequence[int],
    readouts: Mapping[str, ReadoutChoice],
    rng: np.random.Generator,
    *,
    pilot_size: int,
    ridge_size: int,
    effort: float,
) -> pd.DataFrame:
    """A row for each read-out and size. `readouts` are the config's, scored on the same bases."""
    surveyed = survey(concepts, stream_for("survey", rng), pilot_size)

    def bases() -> Iterator[Represented]:
        """The same ones at each call, drawn anew so that they are not all held at once."""
        draws = curve_draws(concepts, sizes, _SHARE_OF_EFFORT * effort, stream_for("bases", rng))
        return (represent(concepts, draw) for draw in draws)

    def means(judge: ConceptClass, curve: pd.DataFrame) -> pd.DataFrame:
        further = {
            name: score_choice(concepts, bases(), choice, ridge_size, stream_for(name, rng), judge)
            for name, choice in readouts.items()
        }
        errors = with_choices(curve, further)
        return mean_errors(errors, [*READOUTS, *readouts]).drop(columns="bases")

    clean = concepts._before_noise()
    judges = [concepts] if clean is concepts else [concepts, clean]
    curves, *against_clean = map(
        means, judges, judged_curves(concepts, bases(), ridge_size, rng, judges)
    )
    if against_clean:
        curves[CLEAN] = against_clean[0][ERRORS]
    floor = surveyed.floor
    facts = {
        "sigma": surveyed.variance.measured,
        "floor": floor.measured,
        "floor_low": floor.low,
        "floor_high": floor.high,
    }
    return curves.assign(**facts)[[*facts, *curves]].assign(ties=surveyed.ties)


TABLES = {
    "points/NAME/POINT": Table(
        "Read-out and M, at one point",
        {
            "sigma, floor, floor_low, floor_high, readout, size, error, low, high": (
                "as in `NAME.csv`"
            ),
            "clean_error, clean_low, clean_high": "likewise, if this point has noise",
            "ties": "as in `ties/NAME.csv`",
        },
    ),
}
