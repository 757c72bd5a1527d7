from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.epsilon_range import score_range
from faithful_embedding.claims.classes.measurement import Measurement
from faithful_embedding.files.tables import write_table

job = start(globals())
concepts, measurement = job.params.entry.load(), Measurement.read(job.input.measurement)
rng = stream(job.params.seed, "score_range", job.wildcards.name)
write_table(score_range(concepts, measurement, rng=rng, **job.params.options), job.output[0])
