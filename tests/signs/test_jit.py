"""Each test needs a process of its own, as numba reads its settings once."""

import os
import platform
import subprocess
import sys

import pytest

PRODUCT = """
import numpy as np, faithful_embedding as fe
a = np.random.default_rng(0).choice([-1, 1], (45, 333))
print(np.array_equal(fe.sign_product(a[:7], a), a[:7] @ a.T))
"""


def output_of(code, **environment):
    command, env = [sys.executable, "-c", code], os.environ | environment
    return subprocess.check_output(command, env=env, text=True).split()


def test_numba_waits_for_the_first_product():
    code = """
import sys, faithful_embedding as fe
from faithful_embedding.concepts.kinds import KINDS
import faithful_embedding.embedding.hebb
fe.sign_product, [fe.concept_class(kind) for kind in KINDS]
print("numba" in sys.modules)
"""
    assert output_of(code) == ["False"]


def test_the_product_works_with_nowhere_to_cache(tmp_path):
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
    }
    assert output_of(PRODUCT, **nowhere) == ["True"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="compiles for an x86 CPU")
def test_the_narrow_tile_gives_the_same_product():
    code = PRODUCT + "from faithful_embedding.signs.popcount_kernel import LANES; print(LANES)"
    assert output_of(code, NUMBA_CPU_NAME="haswell", NUMBA_CPU_FEATURES="") == ["True", "8"]
