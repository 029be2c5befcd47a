"""Evaluate openers on a Dask cluster. Only `--scheduler` imports this module."""

import functools
import logging
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, Self

from treebuilder.errors import InputError, TreebuilderError
from treebuilder.game import Game
from treebuilder.outcome import Outcome
from treebuilder.solve.engine import Engine, tuning_for
from treebuilder.solve.openers import evaluate

CONNECT_SECONDS = 4
WORDS_PER_THREAD = 4  # a short queue hides the round trip; a long one would get stale cutoffs

_engine_lock = threading.Lock()


@functools.lru_cache(maxsize=1)
def _engine_for(game: Game) -> Engine:
    """Build the table once in each worker process."""
    return Engine(game, 1, tuning_for(game, long_job=True))


def _evaluate_on_worker(game: Game, word: str, cutoff: int) -> Outcome:
    with _engine_lock:
        engine = _engine_for(game)
    return evaluate(engine, word, cutoff)


def _hold(game: Game) -> Game:
    return game


class ClusterWorkers:
    def __init__(self, address: str, game: Game) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(
                '--scheduler needs Dask. In the treebuilder folder, run: pip install ".[cluster]"'
            ) from error
        self._address = address
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
                "`dask scheduler`, and pass the address that it prints."
            ) from error
        # Unlike scattered data, a task's result is made again if its worker dies.
        self._game = self._client.submit(_hold, game, pure=False)
        self._threads, self._counted_at = self._count_threads(), time.monotonic()
        if not self._threads:
            logging.getLogger("treebuilder").warning(
                "The scheduler has no workers yet. Waiting for `dask worker %s`.", address
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()

    def _count_threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError) as error:
            raise self._failure(error) from error

    def _failure(self, error: BaseException) -> TreebuilderError:
        reason = str(error).partition("\n")[0]
        return TreebuilderError(
            f"The cluster at {self._address} failed: {reason} Check that it is up and that each "
            "worker has this version of treebuilder. With --results, a new run resumes."
        )

    def capacity(self) -> int:
        if time.monotonic() > self._counted_at + 5:  # workers come and go
            self._threads, self._counted_at = self._count_threads(), time.monotonic()
        return WORDS_PER_THREAD * max(self._threads, 1)

    def submit(self, word: str, cutoff: int) -> Future[Outcome]:
        local: Future[Outcome] = Future()

        def relay(remote: Any) -> None:
            try:
                local.set_result(remote.result())
            except BaseException as error:  # a cancelled future raises one that is no Exception
                local.set_exception(self._failure(error))

        try:
            remote = self._client.submit(_evaluate_on_worker, self._game, word, cutoff, pure=False)
        except Exception as error:
            raise self._failure(error) from error
        remote.add_done_callback(relay)
        return local

    def abandon(self, futures: Iterable[Future[Outcome]]) -> None:
        """Closing the client cancels its tasks."""
