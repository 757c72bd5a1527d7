from faithful_embedding.app.entries import load_class
from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import Draw, write_draws
from faithful_embedding.claims.classes.measurement import Measurement

job = start(globals())
cls, found = load_class(job.params.entry), Measurement.read(job.input.measurement)
numbers = job.params.numbers if found.in_reach else []
streams = (stream(job.params.seed, "sample_trial", job.wildcards.name, n) for n in numbers)
write_draws((Draw.of(cls, found.size, rng) for rng in streams), job.output[0])
