from pathlib import Path

from faithful_embedding.app.job import start
from faithful_embedding.report.publishing import publish

job = start(globals())
publish([*map(Path, job.input.figures)], [*map(Path, job.input.notebooks)], Path(job.output[0]))
