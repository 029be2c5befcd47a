import os
import subprocess
import sys

import pytest

from tests.conftest import PROJECT, run_process


def build_serai(tmp_path, **settings):
    arguments = ["build", "--words", "original", "--json", "-o", tmp_path / "t.json"]
    run = run_process(*arguments, env=os.environ | settings)
    assert (run.status, run.json["total"]) == (0, 8151)
    return "Compiling" in run.err


@pytest.mark.slow
def test_cold_then_warm_without_avx2(tmp_path, serai_file):
    settings = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_CPU_NAME": "generic"}
    assert build_serai(tmp_path, **settings)
    assert not build_serai(tmp_path, **settings)
    assert (tmp_path / "t.json").read_bytes() == serai_file.read_bytes()


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again(tmp_path):
    build_serai(tmp_path, NUMBA_CACHE_DIR=str(tmp_path))
    [cached] = tmp_path.glob("treebuilder/*.o")
    cached.write_bytes(cached.read_bytes()[:-100])
    assert build_serai(tmp_path, NUMBA_CACHE_DIR=str(tmp_path))


@pytest.mark.slow
def test_it_runs_with_nowhere_to_cache(tmp_path, write):
    assert build_serai(tmp_path, NUMBA_CACHE_DIR=str(write("a file, not a folder")))


@pytest.mark.slow
def test_the_kernels_and_the_oracle_agree_without_avx2():
    tests = ["tests/kernels/test_vectors.py", "tests/solve/test_against_oracle.py"]
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests], cwd=PROJECT, env=environment
    )
    assert done.returncode == 0
