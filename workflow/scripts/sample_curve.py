from faithful_embedding.app.entries import load_class
from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import curve_draws, write_draws

job = start(globals())
rng = stream(job.params.seed, "sample_curve", job.wildcards.name)
write_draws(curve_draws(load_class(job.params.entry), rng=rng, **job.params.options), job.output[0])
