import pandas as pd

from faithful_embedding.app.entries import load_class
from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import (
    read_represented,
)
from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.claims.classes.verification import verify

job = start(globals())
parts = [pd.read_parquet(part) for part in job.input.trials]
verify(
    job.wildcards.name,
    load_class(job.params.entry),
    Measurement.read(job.input.measurement),
    pd.concat([part for part in parts if len(part)] or parts).sort_values("trial"),
    pd.read_parquet(job.input.curve),
    read_represented(job.input.draws, job.input.representations),
    job.params.ridge_size,
    stream(job.params.seed, "verify", job.wildcards.name),
).write(job.output.verdicts, job.output.tables)
