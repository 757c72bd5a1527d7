import subprocess
import sys


def loaded_by(code):
    script = f"import sys; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_a_job_that_only_draws_bases_loads_no_numerical_routines():
    modules = "faithful_replication.pipeline"
    loaded = loaded_by(f"import {modules}.sample, {modules}.measure")
    assert not {"scipy.linalg", "scipy.special", "pandas", "numba"} & loaded


def test_listing_the_claims_leaves_scikit_learn_to_the_functions_that_use_it():
    loaded = loaded_by("from faithful_replication.claims import catalogue; catalogue.all_claims()")
    assert "faithful_replication.claims.bbv.key_fact" in loaded
    assert not {"sklearn", "numba"} & loaded
