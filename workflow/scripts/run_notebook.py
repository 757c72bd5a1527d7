import sys
from pathlib import Path

from faithful_embedding.app.job import start
from faithful_embedding.report.execution import NotebookError, execute

job = start(globals())
target = Path(job.output.notebook)
Path(job.output.figures).mkdir(parents=True, exist_ok=True)
parameters = {"results": "results", "figures": str(job.output.figures), **job.params.parameters}
try:
    execute(Path(job.input.source), target, parameters, Path("results/failed", target.name))
except NotebookError as error:
    sys.exit(str(error))
