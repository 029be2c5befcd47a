"""A real scheduler and two worker processes, all on 127.0.0.1."""

import contextlib
import socket
import subprocess
import sys
import time

import pytest

from tests.conftest import COMMAND, run_process

distributed = pytest.importorskip("distributed")
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextlib.contextmanager
def running(*command, **options):
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("gave up waiting")


def test_a_cluster_that_loses_a_worker_gives_the_local_results(tmp_path, write, answers, cli):
    job = ["openers", "--by", "optimal", "--json", "--answers", write("\n".join(answers[::4]))]
    expected = cli(*job).out
    dask, place, results = [sys.executable, "-m", "dask"], tmp_path / "place", tmp_path / "r.jsonl"
    with contextlib.ExitStack() as stack:
        stack.enter_context(
            running(*dask, "scheduler", *LOCAL, "--port", 0, "--scheduler-file", place)
        )
        worker = [*dask, "worker", *LOCAL, "--scheduler-file", place, "--no-nanny", "--nthreads", 1]
        workers = [stack.enter_context(running(*worker)) for _ in range(2)]
        with distributed.Client(scheduler_file=place, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        command = [*COMMAND, *job, "--scheduler", address, "--results", results]
        process = stack.enter_context(running(*command, stdout=subprocess.PIPE, text=True))
        wait_until(lambda: results.exists() and results.read_text().count("\n") > 40)
        workers[0].kill()
        assert results.read_text().count("\n") < 500
        assert process.communicate(timeout=120)[0] == expected


def test_an_unreachable_scheduler_is_a_clear_error():
    with socket.socket() as reserved:  # bound but not listening, so it refuses
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        run = run_process("openers", "salet", "--by", "optimal", "--scheduler", address)
    assert run.status == 2
    assert f"Cannot reach a Dask scheduler at {address}" in run.err
    assert "Traceback" not in run.err
