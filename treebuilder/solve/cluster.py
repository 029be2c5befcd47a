"""Evaluate openers on a Dask cluster. Only `--scheduler` imports this module."""

import functools
import logging
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Any, Self

from treebuilder.model.errors import InputError, TreebuilderError
from treebuilder.model.game import Game
from treebuilder.model.outcome import Outcome
from treebuilder.solve.engine import Engine, tuning_for
from treebuilder.solve.openers import Batch, evaluate

CONNECT_SECONDS = 4
BATCHES_PER_THREAD = 2  # a short queue hides the round trip; a long one would get stale cutoffs
BATCH_SECONDS = 0.3  # a task costs Dask more than most words cost the search, given a cutoff
MAX_BATCH = 200

_engine_lock = threading.Lock()


@functools.lru_cache(maxsize=1)
def _engine_for(game: Game) -> Engine:
    """Build the table once in each worker process."""
    return Engine(game, 1, tuning_for(game, long_job=True))


def _evaluate_on_worker(game: Game, words: list[str], cutoff: int) -> tuple[list[Outcome], float]:
    """Return the outcomes, and the seconds that a word took."""
    with _engine_lock:
        engine = _engine_for(game)
    start = time.perf_counter()
    outcomes = [evaluate(engine, word, cutoff) for word in words]
    return outcomes, (time.perf_counter() - start) / len(words)


def _hold(game: Game) -> Game:
    return game


class ClusterRunner:
    def __init__(self, address: str, game: Game) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(
                '--scheduler needs Dask. In the treebuilder folder, run: pip install ".[cluster]"'
            ) from error
        self._address, self.batch_size = address, 1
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

        try:
            remote = self._client.submit(_evaluate_on_worker, self._game, words, cutoff, pure=False)
        except Exception as error:
            raise self._failure(error) from error
        remote.add_done_callback(relay)
        return local

    def abandon(self, batches: Iterable[Batch]) -> None:
        """Closing the client cancels its tasks."""
