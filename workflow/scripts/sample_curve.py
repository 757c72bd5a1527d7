from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import curve_draws, write_draws

job = start(globals())
rng = stream(job.params.seed, "sample_curve", job.wildcards.name)
write_draws(curve_draws(job.params.entry.load(), rng=rng, **job.params.options), job.output[0])
