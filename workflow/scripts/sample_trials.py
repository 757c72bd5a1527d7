from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import Draw, write_draws
from faithful_embedding.claims.classes.measurement import Measurement

job = start(globals())
concepts, measurement = job.params.entry.load(), Measurement.read(job.input.measurement)
numbers = job.params.numbers if measurement.in_reach else []
streams = (stream(job.params.seed, "sample_trial", job.wildcards.name, n) for n in numbers)
write_draws((Draw.of(concepts, measurement.size, rng) for rng in streams), job.output[0])
