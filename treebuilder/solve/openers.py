"""The exact totals of many first words, on local threads or on a cluster."""

import bisect
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Protocol

import numpy as np

from treebuilder.outcome import Outcome
from treebuilder.solve.engine import NO_TREE, Engine
from treebuilder.solve.feasibility import has_tree
from treebuilder.solve.progress import Progress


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


class Workers(Protocol):
    def capacity(self) -> int:
        """Return how many words to have under way."""

    def submit(self, word: str, cutoff: int) -> Future[Outcome]: ...

    def abandon(self, futures: Iterable[Future[Outcome]]) -> None: ...


class LocalWorkers:
    def __init__(self, engine: Engine, limit: int | None = None) -> None:
        self._engine, self._limit = engine, limit

    def capacity(self) -> int:
        return 2 * self._engine.threads.count

    def submit(self, word: str, cutoff: int) -> Future[Outcome]:
        return self._engine.threads.submit(evaluate, self._engine, word, cutoff, self._limit)

    def abandon(self, futures: Iterable[Future[Outcome]]) -> None:
        self._engine.threads.abandon(futures)


def most_promising_first(engine: Engine, words: Iterable[str]) -> list[str]:
    """Order words by their score, so that the cutoff tightens early."""
    scores: np.ndarray = engine.threads.run(lambda: engine.scores(engine.start()))
    return sorted(words, key=lambda word: -scores[engine.lanes[word]])


def evaluate_all(
    workers: Workers,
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

    def take(finished: Iterable[Future[Outcome]]) -> None:
        for future in finished:
            outcome = future.result()
            running.remove(future)
            record(outcome)
            progress.done += 1
            if outcome.total is not None:
                bisect.insort(totals, outcome.total)

    running: set[Future[Outcome]] = set()
    try:
        for word in words:
            while len(running) >= workers.capacity():
                take(wait(running, return_when=FIRST_COMPLETED).done)
            if word in known and known[word].settles(cutoff()):
                progress.total -= 1
            else:
                running.add(workers.submit(word, cutoff()))
        while running:
            take(wait(running, return_when=FIRST_COMPLETED).done)
    except BaseException:
        workers.abandon(running)
        raise
