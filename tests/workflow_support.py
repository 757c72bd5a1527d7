"""Running the workflow in a temporary folder."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import yaml

import faithful_embedding as fe

ROOT = Path(__file__).resolve().parents[1]

#: One finite class and nothing else: a few seconds a stage.
TINY = {
    "preset": "smoke",
    "trials": 4,
    "sizes": [16, 64],
    "pilot_size": 256,
    "max_size": 100,
    "experiments": [],
    "classes": {
        "thresholds": None,
        "intervals": None,
        "conjunctions": {"kind": "conjunctions", "bits": 3},
    },
    "datasets": {"breast-cancer": None},
    "sweeps": None,
}


def run(
    folder,
    *arguments,
    config=TINY,
    config_file="config.yaml",
    cores=2,
    root=ROOT,
    check=True,
    python=sys.executable,
    env=(),
):
    """Run Snakemake in `folder`. The result's `stdout` has all that it printed."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / config_file).write_text(yaml.safe_dump(config, sort_keys=False))
    command = [python, "-m", "snakemake", *map(str, arguments), "--cores", str(cores)]
    command += ["--snakefile", root / "Snakefile", "--directory", folder]
    command += ["--max-jobs-per-timespan", "100/1s"]  # or each run idles before it exits
    command += ["--configfile", folder / config_file]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(root / "src"),
    }
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment | dict(env),
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert not check or done.returncode == 0, done.stdout[-4000:]
    return done


def planned(folder, *targets, **options):
    """The files that a run would make."""
    lines = re.findall(
        r"^    output: (.*)$", run(folder, *targets, "--dry-run", **options).stdout, re.M
    )
    return {path for line in lines for path in line.split(", ")}


@contextmanager
def edited(file, old, new):
    before, times = file.read_text(), file.stat()
    assert old in before
    file.write_text(before.replace(old, new, 1))
    try:
        yield
    finally:
        file.write_text(before)
        os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


def copy_project(root):
    """A copy that a test may edit, with no page but the front page and the subjects' own."""
    # The loops are compiled first, or every copy would compile them again.
    for readout in ("hebb", "bayes"):
        fe.Embedding.draw(fe.concept_class("thresholds"), 200).scores([0], [0], readout)
    for folder in ["src", "workflow", "notebooks", "profiles", "data"]:
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("rendered"))
    for file in ["Snakefile", "environment.yml"]:
        shutil.copy(ROOT / file, root)
    (root / "workflow/config/pages.yaml").write_text("")
    return root


def files_of(page):
    """The files that a page of the manual spells out, each after its name and a colon."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return dict(re.findall(r"`([\w/.]+)`:\n\n```\w+\n(.*?)```", text, re.DOTALL))
