import pytest
from workflow_support import ROOT, run

OWN_RULE = """
include: "{snakefile}"

rule limiter:
    output: touch("limiter.txt")

onsuccess:
    print("most jobs:", getattr(workflow.scheduler.job_rate_limiter, "max_jobs", "any"))
"""


@pytest.mark.parametrize(("options", "most"), [([], "any"), (["--max-jobs-per-timespan=7/1s"], 7)])
def test_jobs_are_limited_in_rate_only_if_the_user_asks(tmp_path, options, most):
    (tmp_path / "Snakefile").write_text(OWN_RULE.format(snakefile=ROOT / "Snakefile"))
    assert f"most jobs: {most}" in run(tmp_path, "limiter.txt", *options, root=tmp_path).stdout
