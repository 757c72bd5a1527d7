from importlib import import_module

from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.findings import Settings

job = start(globals())
experiment = import_module(f"faithful_embedding.claims.{job.wildcards.name}")
rng = stream(job.params.seed, "experiment", job.wildcards.name)
experiment.run(Settings(**job.params.settings), rng).write(job.output.verdicts, job.output.tables)
