"""The best first word of all."""

import contextlib
from dataclasses import replace

from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.outcome import Outcome
from treebuilder.model.progress import Progress
from treebuilder.model.tree import Objective, answer_stats
from treebuilder.solve.engine import NO_TREE, Engine, SharedContest
from treebuilder.solve.feasibility import QUICK_WIDTHS, first_guesses
from treebuilder.solve.openers import LocalRunner, evaluate_all, most_promising_first
from treebuilder.solve.optimal import Solution, out_of_time, solve_opening
from treebuilder.solve.threads import Stopped

FIRST_BATCH = 8


def solve_best_root(
    engine: Engine, minimize: Objective, progress: Progress, anytime: bool
) -> Solution:
    search = _RootSearch(engine, minimize, progress, anytime)
    floor = 2 * len(engine.game.answers) - 1
    try:
        floor = engine.threads.run(lambda: engine.lower_bound(engine.start()))
        search.run()
    except (Stopped, OutOfTimeError):
        if search.best is None:
            raise out_of_time() from None
        return Solution(search.best.root, False, floor)
    if search.best is None:
        rules = engine.game.rules
        raise NoTreeError(
            f"No tree exists within {rules.max_guesses} guesses in {rules.mode} mode, "
            "whatever the first word."
        )
    return search.best


class _RootSearch:
    def __init__(self, engine: Engine, minimize: Objective, progress: Progress, anytime: bool):
        self.engine, self.minimize, self.progress = engine, minimize, progress
        self.anytime = anytime
        self.best: Solution | None = None

    def run(self) -> None:
        words = most_promising_first(self.engine, self.engine.game.guesses.words)
        limit = self.engine.game.rules.max_guesses
        if self.anytime or self.minimize == "worst":
            # A good word's tree is something to fall back on, and a lower limit to start from.
            with contextlib.suppress(NoTreeError):
                worst = self._build(words[0], limit)
                limit = worst if self.minimize == "worst" else limit
        if not self._has_tree(limit):
            return
        # Totals compete only at the least depth that any word reaches.
        while self.minimize == "worst" and limit > 1 and self._has_tree(limit - 1):
            limit -= 1
        total = None
        while limit > 0 and (tied := self._best_words(words, limit, total)):
            # From here only an equal total can win, by being shallower.
            limit = self._build(tied[0].word, limit) - 1
            words, total = [each.word for each in tied], tied[0].total

    def _has_tree(self, limit: int) -> bool:
        """Refuting all words in one contest is far quicker than one by one."""
        start = self.engine.start(limit)
        if self.engine.threads.run(lambda: any(first_guesses(self.engine, start, QUICK_WIDTHS))):
            return True
        contest = SharedContest(replace(start, hasty=True), NO_TREE)
        label = f"Looking for any tree within {limit}"
        self.progress.begin(label, len(self.engine.words), contest.claimed)
        self.engine.threads.map(self.engine.join, [contest] * self.engine.threads.count)
        return contest.winner is not None

    def _best_words(self, words: list[str], limit: int, to_match: int | None) -> list[Outcome]:
        """Return the words with the least total within the limit, in alphabetical order."""
        known: dict[str, Outcome] = {}
        leaders: list[Outcome] = []

        def record(outcome: Outcome) -> None:
            known[outcome.word] = outcome
            if outcome.total is not None and to_match in (None, outcome.total):
                leaders.append(outcome)
                leaders.sort(key=lambda each: (each.total, each.word))

        self.progress.begin(f"Trying every first word, within {limit}", len(words))
        workers, start, size = LocalRunner(self.engine, limit), 0, FIRST_BATCH
        while start < len(words):
            # The leader goes along to give the batch its cutoff.
            batch = [*(each.word for each in leaders[:1]), *words[start : start + size]]
            self.progress.total += len(leaders[:1])
            evaluate_all(workers, batch, 1, self.progress, known, record)
            if self.anytime and leaders and leaders[0].word != batch[0]:
                self._build(leaders[0].word, limit)
            start, size = start + size, 2 * size
        return [each for each in leaders if each.total == leaders[0].total]

    def _build(self, word: str, limit: int) -> int:
        """Keep the word's tree, unless a better one is in hand; return its worst case."""
        start, opening = self.engine.start(limit), [self.engine.lanes[word]]
        solution = solve_opening(
            self.engine, start, opening, Progress(), self.minimize, self.anytime
        )
        self.best = min(solution, self.best or solution, key=self._cost)
        if not solution.proven:
            raise Stopped
        return answer_stats(solution.root).worst

    def _cost(self, solution: Solution) -> tuple[int, int]:
        stats = answer_stats(solution.root)
        return (
            (stats.worst, stats.total) if self.minimize == "worst" else (stats.total, stats.worst)
        )
