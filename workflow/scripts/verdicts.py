from faithful_embedding.app.job import start
from faithful_embedding.claims.gathering import gather_verdicts

job = start(globals())
gather_verdicts(job.input, job.output[0])
