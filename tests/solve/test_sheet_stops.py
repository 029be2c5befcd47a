"""Stop the search for a sheet at any point. Work is counted, so no clock decides where."""

import contextlib
import random
from collections import Counter
from dataclasses import replace
from math import inf

import pytest

import treebuilder
from tests.solve.test_every_option import clock
from treebuilder.check.replay import verify_game
from treebuilder.model.progress import Progress
from treebuilder.model.tree import Provenance
from treebuilder.solve.assembly import Trunk
from treebuilder.solve.engine import Engine, Tuning
from treebuilder.solve.sheets import solve_sheet
from treebuilder.words.games import load_game
from treebuilder.words.lists import tree_in


class StopAfter(Progress):
    """Allows an engine's only thread so much work, once the choice of rows begins."""

    def __init__(self, engine, work):
        self.engine, self.work = engine, work

    def begin(self, label, *_):
        work = self.work if label == "Choosing rows" else 0
        self.engine.threads.run(lambda: self.engine.call("allow_work", self.engine.scratch(), work))


@pytest.mark.parametrize("stops", [10, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("mode", "may_lose"), [("normal", False), ("hard", True)])
def test_a_stopped_search_returns_the_best_sheet_so_far_with_true_figures(
    answers, mode, may_lose, stops
):
    rng, outcomes = random.Random(0), Counter()
    game = load_game({"answers": answers[::3], "guesses": answers, "mode": mode, "max_guesses": 5})
    with Engine(game, 1, Tuning(1 << 12, checked=True)) as engine:

        def search(work):
            return solve_sheet(engine, Trunk(("slate",)), 45, StopAfter(engine, work), may_lose)

        whole = search(0)
        for _ in range(stops):
            try:
                solution, figures = search(int(10 ** rng.uniform(4, 7.5)))
            except treebuilder.OutOfTimeError:
                outcomes["none"] += 1
                continue
            tree = tree_in(game, solution.root, Provenance("optimal", ("slate",)))
            assert verify_game(replace(tree, sheet=figures), game).ok
            assert figures.rows <= 45
            outcomes["whole" if figures == whole[1] else "partial"] += 1
        assert search(0) == whole  # the stops left nothing false in the table
    assert outcomes["none"] and outcomes["partial"]


def test_the_time_may_run_out_between_any_two_calls(answers):
    options = {"answers": answers[::9], "guesses": answers, "rows": 20, "jobs": 1}
    best, found = treebuilder.build("slate", **options), []
    for calls in range(0, 1700, 120):
        with clock(calls), contextlib.suppress(treebuilder.OutOfTimeError):
            found.append(treebuilder.build("slate", time_limit=inf, **options))
    assert all(tree.search.lower_bound <= best.search.lower_bound for tree in found)
    assert found[0].expected > found[-1].expected == best.expected
