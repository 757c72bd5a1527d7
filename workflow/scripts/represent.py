from faithful_embedding.app.job import start
from faithful_embedding.claims.classes.draws import read_draws, write_representations

job = start(globals())
concepts = job.params.entry.load()
write_representations(
    (draw.represent(concepts) for draw in read_draws(job.input.draws)), job.output[0]
)
