"""Running the workflow in a temporary folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

import yaml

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
}


def run(folder, *arguments, config=TINY, cores=2, root=ROOT, check=True):
    """Run Snakemake in `folder`. The result's `stdout` has all that it printed."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    command = [sys.executable, "-m", "snakemake", *map(str, arguments), "--cores", str(cores)]
    command += ["--snakefile", root / "Snakefile", "--directory", folder]
    command += ["--configfile", folder / "config.yaml"]
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(root / "src"),
    }
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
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
