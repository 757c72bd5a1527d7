from pathlib import Path

from faithful_embedding.app.job import start
from faithful_embedding.report.site import build_site

job = start(globals())
build_site(
    job.params.sections, Path("results/notebooks"), Path("results/figures"), Path(job.output.site)
)
