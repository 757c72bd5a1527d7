import pandas as pd

from faithful_embedding.app.job import start
from faithful_embedding.app.seeds import stream
from faithful_embedding.claims.classes.draws import read_represented
from faithful_embedding.claims.classes.trials import score_trial
from faithful_embedding.files.tables import write_table

job = start(globals())
concepts, name = job.params.entry.load(), job.wildcards.name
trials = read_represented(job.input.draws, job.input.representations)
rows = [
    {
        "trial": number,
        **score_trial(concepts, trial, stream(job.params.seed, "score_trial", name, number)),
    }
    # There are no trials where the paper's M is out of reach.
    for trial, number in zip(trials, job.params.numbers, strict=False)
]
write_table(pd.DataFrame(rows or {"trial": []}), job.output[0])
