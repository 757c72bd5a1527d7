from workflow_support import TINY, run


def test_a_bad_config_stops_the_workflow_before_any_job(tmp_path):
    done = run(tmp_path, config=TINY | {"epsilon_fraction": 2}, check=False)
    assert done.returncode != 0
    assert done.stdout.splitlines()[-1].startswith("Bad config: epsilon_fraction")
    assert "Traceback" not in done.stdout
    assert not (tmp_path / "results").exists()
