"""Score first guesses by a metric, and put them in order."""

import bisect
import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from treebuilder.formats.results import Results
from treebuilder.model.choices import HIGH_IS_GOOD, LETTER_METRICS, Metric
from treebuilder.model.game import Game
from treebuilder.model.progress import Progress
from treebuilder.words.letters import letter_scorer

Scores = Mapping[str, float | None]  # None: no tree exists within the limit


class Ranked(NamedTuple):
    word: str
    score: float | None
    rank: int  # 1 is the best; equal scores share a rank


def in_order(scores: Scores, metric: Metric, worst_first: bool) -> list[Ranked]:
    sign = -1 if metric in HIGH_IS_GOOD else 1
    costs = {
        word: float("inf") if score is None else round(sign * score, 9)
        for word, score in scores.items()
    }
    ladder = sorted(costs.values())
    words = sorted(costs, key=lambda word: (-costs[word] if worst_first else costs[word], word))
    return [
        Ranked(word, scores[word], bisect.bisect_left(ladder, costs[word]) + 1) for word in words
    ]


def one_step_scores(game: Game, words: list[str], metric: Metric, jobs: int | None) -> Scores:
    if metric in LETTER_METRICS:
        score = letter_scorer(metric, game.answers.words)
        return {word: score(word) for word in words}
    from treebuilder.solve.engine import Engine
    from treebuilder.solve.metrics import split_scores

    with Engine(game, jobs) as engine:
        scores = engine.threads.run(lambda: split_scores(engine, engine.start(), metric))
    values = scores.astype(int if metric == "max-partition" else float).tolist()
    return {word: values[engine.lanes[word]] for word in words}


def optimal_scores(
    game: Game,
    words: list[str],
    top: int | None,
    jobs: int | None,
    results_file: Path | None,
    scheduler: str | None,
    progress: Progress,
) -> Scores:
    """Return exact totals: of all the words, or at least of the best `top` and their ties."""
    from treebuilder.solve import openers
    from treebuilder.solve.engine import Engine, tuning_for

    with contextlib.ExitStack() as stack:
        results = stack.enter_context(contextlib.closing(Results(game, results_file)))
        engine = stack.enter_context(Engine(game, jobs, tuning_for(game, len(words) > 8)))
        workers: openers.Runner = openers.LocalRunner(engine)
        if scheduler is not None:
            from treebuilder.solve.cluster import ClusterRunner

            workers = stack.enter_context(ClusterRunner(scheduler, game))
        queue = openers.most_promising_first(engine, words)
        progress.begin("Ranking first words", len(words))
        openers.evaluate_all(workers, queue, top, progress, results.known, results.record)
    outcomes = (results.known[word] for word in words)
    return {each.word: each.total for each in outcomes if each.at_least is None}
