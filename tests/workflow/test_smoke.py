"""The smoke preset, end to end."""

import json

import pytest
from workflow_support import ROOT, planned, run

from faithful_embedding.claims.catalogue import CLAIMS
from faithful_embedding.claims.findings import read_verdicts

SMOKE = {"preset": "smoke"}


@pytest.fixture(scope="module")
def smoke(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke")
    return folder, run(folder, config=SMOKE).stdout


def test_the_finding_comes_out_and_is_printed(smoke):
    folder, printed = smoke
    verdicts = read_verdicts(folder / "results/verdicts.csv")
    assert set(verdicts.claim) == set(CLAIMS)
    assert not verdicts.duplicated(["claim", "subject"]).any()
    theorem = verdicts[verdicts.claim == "tt.theorem-5"].set_index("subject").verdict
    assert theorem[["thresholds", "intervals", "conjunctions"]].tolist() == [
        "holds",
        "fails",
        "fails",
    ]
    assert "fails: intervals, conjunctions" in printed
    assert "Read on: results/site/index.html" in printed


def test_every_notebook_runs_and_every_verdict_is_shown(smoke):
    results = smoke[0] / "results"
    rendered = {
        path.stem: path.read_text(encoding="utf-8") for path in results.glob("notebooks/*.ipynb")
    }
    sources = {path.stem for path in ROOT.glob("notebooks/*.ipynb")} - {"class", "dataset"}
    assert set(rendered) >= sources | {"class-intervals", "dataset-breast-cancer"}
    shown = {
        tuple(row)
        for text in rendered.values()
        for cell in json.loads(text)["cells"]
        for output in cell.get("outputs", [])
        for row in output.get("metadata", {}).get("verdicts", [])
    }
    verdicts = read_verdicts(results / "verdicts.csv")
    assert shown >= set(zip(verdicts.claim, verdicts.subject, strict=True))
    for name in rendered.keys() - {"index"}:
        assert list(results.glob(f"figures/{name}/*.png"))
        assert list(results.glob(f"figures/{name}/*.pdf"))


def test_a_second_run_has_nothing_to_do(smoke):
    assert planned(smoke[0], config=SMOKE) == set()


def test_a_class_added_as_a_rule_reruns_no_other(smoke):
    entry = {"kind": "matrix", "path": "results/matrices/digit-classifiers.npy"}
    outputs = planned(smoke[0], config=SMOKE | {"classes": {"added": entry}})
    assert {entry["path"], "results/notebooks/class-added.ipynb"} <= outputs
    assert {path.split("/")[2] for path in outputs if path.startswith("results/classes/")} == {
        "added"
    }
    assert not any("experiments" in path or "class-intervals" in path for path in outputs)
