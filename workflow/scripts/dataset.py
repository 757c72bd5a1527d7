from faithful_embedding.app.job import start
from faithful_embedding.app.plugins import load_named
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.datasets import study_dataset

job = start(globals())
entry = job.params.entry
kernel = load_named(entry["kernel"]) if ".py:" in entry["kernel"] else entry["kernel"]
rng = stream(job.params.seed, "dataset", job.wildcards.name)
study_dataset(entry, kernel, rng).write(job.output.verdicts, job.output.tables)
