"""The exact totals of many first words, on local threads or on a cluster."""

import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Protocol

import numpy as np

from treebuilder.model.outcome import Outcome
from treebuilder.model.progress import Progress
from treebuilder.solve.engine import NO_TREE, Engine
from treebuilder.solve.feasibility import has_tree


def evaluate(engine: Engine, word: str, cutoff: int, limit: int | None = None) -> Outcome:
    """Return the word's exact total if it is below the cutoff, else a bound."""
    start, lane = engine.start(limit), engine.lanes[word]
    # Without a cutoff, nothing else would stop the search short of a hopeless branch.
    groups = sorted(engine.split(start, lane).values(), key=len) if cutoff == NO_TREE else []
    if not all(has_tree(engine, group) for group in groups):
        return Outcome(word)
    total = engine.total_with(lane, start.left, cutoff)
    if total < cutoff:
        return Outcome(word, total=total)
    return Outcome(word, at_least=total if total < NO_TREE else None)


Batch = Future[list[Outcome]]


class Runner(Protocol):
    batch_size: int  # how many words to submit at once

    def capacity(self) -> int:
        """Return how many batches to have under way."""

    def submit(self, words: list[str], cutoff: int) -> Batch: ...

    def abandon(self, batches: Iterable[Batch]) -> None: ...


class LocalRunner:
    batch_size = 1

    def __init__(self, engine: Engine, limit: int | None = None) -> None:
        self._engine, self._limit = engine, limit

    def capacity(self) -> int:
        return 2 * self._engine.threads.count

    def submit(self, words: list[str], cutoff: int) -> Batch:
        return self._engine.threads.submit(
            lambda: [evaluate(self._engine, word, cutoff, self._limit) for word in words]
        )

    def abandon(self, batches: Iterable[Batch]) -> None:
        self._engine.threads.abandon(batches)


def most_promising_first(engine: Engine, words: Iterable[str]) -> list[str]:
    """Order words by their score, so that the cutoff tightens early."""
    scores: np.ndarray = engine.threads.run(lambda: engine.scores(engine.start()))
    return sorted(words, key=lambda word: -scores[engine.lanes[word]])


def evaluate_all(
    workers: Runner,
    words: list[str],
    top: int | None,
    progress: Progress,
    known: Mapping[str, Outcome],
    record: Callable[[Outcome], None],
) -> None:
    """Record enough about each word to settle the best `top` and their ties, or all words."""
    totals = sorted(t for word in words if word in known and (t := known[word].total) is not None)

    def cutoff() -> int:
        return totals[top - 1] + 1 if top and len(totals) >= top else NO_TREE

    def unsettled() -> Iterator[str]:
        for word in words:
            if word in known and known[word].settles(cutoff()):
                progress.total -= 1
            else:
                yield word

    def take_finished() -> None:
        for batch in wait(running, return_when=FIRST_COMPLETED).done:
            running.remove(batch)
            for outcome in batch.result():
                record(outcome)
                progress.done += 1
                if outcome.total is not None:
                    bisect.insort(totals, outcome.total)

    running: set[Batch] = set()
    waiting = unsettled()
    try:
        while next_words := list(islice(waiting, workers.batch_size)):
            running.add(workers.submit(next_words, cutoff()))
            while len(running) >= workers.capacity():
                take_finished()
        while running:
            take_finished()
    except BaseException:
        workers.abandon(running)
        raise
