from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.measurement import measure

job = start(globals())
rng = stream(job.params.seed, "measure", job.wildcards.name)
measure(job.params.entry.load(), rng, **job.params.options).write(job.output[0])
