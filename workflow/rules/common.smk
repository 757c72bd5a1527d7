# The checked config, and the names and helpers that all stages share.

import os
import sys
from pathlib import Path

from faithful_embedding.app.config import NAME, ConfigError, load_config
from faithful_embedding.app.entries import class_files, class_sources, dataset_files, given_files
from faithful_embedding.app.preflight import check_entries
from faithful_embedding.app.sources import fingerprint
from faithful_embedding.app.summary import summary

ROOT = Path(workflow.main_snakefile).parent
ENVIRONMENT = str(ROOT / "environment.yml")
PUBLISH = config in ({}, {"preset": "default"}) and not workflow.configfiles

try:
    resolved = load_config(config, workflow.configfiles)
    check_entries(resolved)
except ConfigError as error:
    print(f"Bad config: {error}", file=sys.stderr, flush=True)
    os._exit(2)  # an exception here would be shown with a traceback
config.clear()
config.update(resolved)

CLASSES = list(config["classes"])
DATASETS = list(config["datasets"])
EXPERIMENTS = config["experiments"]
TRIAL_PARTS = [f"trials-{job}" for job in range(config["trial_jobs"])]
# The working directory's rules are for users of an installed package.
DROP_IN_RULES = sorted(
    {
        str(rules.resolve())
        for root in (ROOT, Path())
        for rules in root.glob("workflow/rules/classes/*.smk")
    }
)


wildcard_constraints:
    name=NAME,
    part=r"curve|trials-\d+",


def code(script, *modules):
    return fingerprint(ROOT / "workflow" / "scripts" / script, *modules)


def entry_of(wildcards):
    if wildcards.name not in CLASSES:
        raise WorkflowError(f"No class is called {wildcards.name}; there are {', '.join(CLASSES)}")
    return config["classes"][wildcards.name]


def files_of_class(wildcards):
    return class_files(entry_of(wildcards))


def code_for_class(script):
    return lambda wildcards: code(script, *class_sources(entry_of(wildcards)))


def chosen(*keys):
    return {key: config[key] for key in keys}


def trial_numbers(wildcards):
    job = int(wildcards.part.removeprefix("trials-"))
    return list(range(job, config["trials"], config["trial_jobs"]))


def dataset_of(wildcards):
    if wildcards.name not in DATASETS:
        raise WorkflowError(f"No data set is called {wildcards.name}; there are {DATASETS}")
    return config["datasets"][wildcards.name]


def files_of_dataset(wildcards):
    return dataset_files(dataset_of(wildcards))


def within_memory_cap(megabytes):
    """An estimate that grows with the config, kept to what profiles/default lets a job have."""
    return min(6000, round(megabytes))


def memory_for_dataset(wildcards, input):
    # Features take far more room than the text that they come from, up to the script's own limit.
    return within_memory_cap(600 + 300 * input.size_mb)


def notebook_source(name):
    return ROOT / "notebooks" / f"{name}.ipynb"


def notebook_code(name):
    return code("run_notebook.py", notebook_source(name))


def page_results(wildcards):
    folders = PAGES[wildcards.page].folders
    return expand("results/{folder}/{part}", folder=folders, part=["verdicts.csv", "tables"])


def print_summary():
    verdicts = Path("results/verdicts.csv")
    if any(verdicts in map(Path, job.output) for job in workflow.dag.jobs):
        print(summary(verdicts.parent))
