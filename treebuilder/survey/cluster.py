"""Evaluate openers on a Dask cluster. Only `--scheduler` imports this module."""

import contextlib
import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import Any, Self

from treebuilder.model.errors import InputError, TreebuilderError, warn
from treebuilder.model.game import Game
from treebuilder.solve.openers import Batch, Question
from treebuilder.survey.cluster_worker import (
    CODE_DIGEST,
    PYTHON,
    evaluate_batch,
    hold,
    loaded_digest,
)

CONNECT_SECONDS = 4
BATCHES_PER_THREAD = 2  # a short queue hides the round trip; a long one would get stale cutoffs
BATCH_SECONDS = 0.3  # a task costs Dask more than most words cost the search, given a cutoff
MAX_BATCH = 200


class ClusterRunner:
    def __init__(self, address: str, game: Game, question: Question) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(
                '--scheduler needs Dask. In the treebuilder folder, run: pip install ".[cluster]"'
            ) from error
        self._address, self.batch_size = address, 1
        # Dask logs a traceback for each failure, which is reported here in one line.
        for name in ("distributed", "distributed.client", "tornado"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
                "`dask scheduler`, and pass the address that it prints."
            ) from error
        try:
            self._check_code(self._check_pythons())
            # Unlike scattered data, a task's result is made again if its worker dies.
            self._job = self._client.submit(hold, (game, question), pure=False)
            self._count_threads()
        except BaseException:
            self.__exit__()
            raise
        if not self._threads:
            warn("The scheduler has no workers yet. Waiting for `dask worker %s`.", address)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with contextlib.suppress(Exception):  # a lost scheduler has been reported already
            self._client.close(timeout=CONNECT_SECONDS)

    def _check_pythons(self) -> list[str]:
        """Return the workers' addresses. Dask knows their versions, so nothing runs on them."""
        with self._reporting():
            workers = self._client.get_versions()["workers"]
        pythons = {
            address: ".".join(versions["host"]["python"].split(".")[:2])
            for address, versions in workers.items()
        }
        others = [
            f"{address} has {python}" for address, python in pythons.items() if python != PYTHON
        ]
        if others:
            raise InputError(
                f"Every worker needs Python {PYTHON}, as here, but {', '.join(others)}. "
                f"Restart them with Python {PYTHON}."
            )
        return list(workers)

    def _check_code(self, workers: list[str]) -> None:
        """Name the workers with other code now. Each batch checks those that join later."""
        with self._reporting():  # one without treebuilder gives an error in place of a digest
            digests = self._client.run(loaded_digest, workers=workers, on_error="return")
        if others := [address for address, digest in digests.items() if digest != CODE_DIGEST]:
            raise InputError(
                f"These workers have other treebuilder code, so their totals cannot be trusted: "
                f"{', '.join(others)}. Install this version there, and restart them."
            )

    def _count_threads(self) -> None:
        with self._reporting():
            self._threads = sum(self._client.nthreads().values())
        self._counted_at = time.monotonic()

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a closed client fails in many ways
            raise self._failure(error) from error

    def _failure(self, error: BaseException) -> TreebuilderError:
        reason = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        return TreebuilderError(
            f"The cluster at {self._address} failed: {reason}. Check that it is up, and that each "
            "worker has this Python and this treebuilder. With --results, a new run resumes."
        )

    def capacity(self) -> int:
        if time.monotonic() > self._counted_at + 5:  # workers come and go
            self._count_threads()
        return BATCHES_PER_THREAD * max(self._threads, 1)

    def _resize_batches(self, seconds_per_word: float) -> None:
        """Grow by steps, since one quick word says little about the next."""
        fitting = int(BATCH_SECONDS / max(seconds_per_word, BATCH_SECONDS / MAX_BATCH))
        self.batch_size = max(1, min(fitting, 2 * self.batch_size))

    def submit(self, words: list[str], cutoff: int) -> Batch:
        local: Batch = Future()

        def relay(remote: Any) -> None:
            try:
                outcomes, seconds_per_word = remote.result()
                self._resize_batches(seconds_per_word)
                local.set_result(outcomes)
            except BaseException as error:  # a cancelled future raises one that is no Exception
                local.set_exception(self._failure(error))

        with self._reporting():
            remote = self._client.submit(
                evaluate_batch, CODE_DIGEST, PYTHON, self._job, words, cutoff, pure=False
            )
        remote.add_done_callback(relay)
        return local

    def abandon(self, batches: Iterable[Batch]) -> None:
        """Closing the client cancels its tasks."""
