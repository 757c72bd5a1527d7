from pathlib import Path

from faithful_embedding.app.job import start
from faithful_embedding.app.provenance import write_provenance

job = start(globals())
write_provenance(job.params.config, job.params.commit, Path(job.params.root), job.output[0])
