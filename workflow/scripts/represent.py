from faithful_embedding.app.entries import load_class
from faithful_embedding.app.job import start
from faithful_embedding.claims.classes.draws import read_draws, write_representations

job = start(globals())
cls = load_class(job.params.entry)
write_representations((draw.represent(cls) for draw in read_draws(job.input.draws)), job.output[0])
