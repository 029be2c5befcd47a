"""Every option that affects a result, drawn together. A new option joins `Options`."""

import contextlib
import itertools
import random
from math import inf
from typing import NamedTuple
from unittest import mock

import pytest

import treebuilder
from tests.conftest import CASES
from tests.games import SmallGame, dense_game, random_game
from tests.solve.test_against_oracle import TUNINGS
from treebuilder.jobs.build import Plan, build_tree
from treebuilder.jobs.openers import optimal_scores
from treebuilder.model.progress import Progress
from treebuilder.native.threads import Threads


class Options(NamedTuple):
    opening: tuple  # empty for the best root
    minimize: str
    jobs: int
    tuning: tuple
    calls: int | None  # the time limit, counted in kernel calls so that no clock decides
    top: int | None


def draw(seed):
    rng = random.Random(seed)
    game = rng.choice([random_game, dense_game, dense_game])(seed)
    words = list(dict.fromkeys([game.root, *game.answers, *game.guesses]))
    size = rng.choice([0, 0, 0, 1, 3 if game.mode == "normal" else 1])
    return game, Options(
        opening=tuple(words[:size]),
        minimize=rng.choice(["average", "worst"]),
        jobs=rng.choice([1, 2, 3]),
        tuning=rng.choice(TUNINGS),
        calls=rng.choice([None, None, inf, int(2 ** rng.uniform(2, 9))]),
        top=rng.choice([None, 1, 3]),
    )


@contextlib.contextmanager
def clock(calls):
    """Let the time run out after this many kernel calls."""
    counter, check = itertools.count(), Threads.check

    def ticking(threads):
        if next(counter) == calls:
            threads._set_out_of_time(True)
        check(threads)

    with mock.patch.object(Threads, "check", ticking):
        yield


def check_build(game, options):
    brute = game.oracle()
    openings = [options.opening] if options.opening else [(word,) for word in brute.guesses]
    results = [(brute.best(each, game.limit, options.minimize), each) for each in openings]
    order = -1 if options.minimize == "worst" else 1
    best = min(((figures[::order], each) for figures, each in results if figures), default=None)
    plan = Plan(options.opening, options.minimize, jobs=options.jobs, time_limit=options.calls)
    try:
        with clock(options.calls):
            tree = build_tree(game.load(), plan, Progress(), options.tuning)
    except treebuilder.NoTreeError:
        assert best is None
        return
    except treebuilder.OutOfTimeError:
        assert options.calls < inf
        return
    found = (tree.total, tree.worst)[::order]
    if tree.proven:
        assert (found, tree.search.opening) == best
    else:
        assert options.calls < inf
        assert found >= best[0]
        assert tree.search.lower_bound <= best[0][::order][0]


def check_ranking(game, options):
    brute = game.oracle()
    totals = {word: brute.total([word], game.limit) for word in brute.guesses}
    words = list(totals)
    scores = optimal_scores(game.load(), words, options.top, options.jobs, None, None, Progress())
    assert all(totals[word] == (score or inf) for word, score in scores.items())
    last = sorted(totals.values())[: options.top][-1]
    assert {word for word in words if totals[word] <= last} <= scores.keys()


def check_seeds(first, count):
    for seed in range(first, first + count):
        game, options = draw(seed)
        try:
            check_build(game, options)
            if not options.opening:
                check_ranking(game, options)
        except BaseException as error:
            error.add_note(f"seed {seed}: {game} {options}")
            raise


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_every_option_matches_brute_force(first):
    check_seeds(first, 100)


def test_the_best_root_by_worst_case_tries_every_word_at_the_least_depth():
    tree = treebuilder.build(
        best_root=True, minimize="worst", answers=CASES / "best-root-worst.txt"
    )
    assert (tree.root.guess, tree.total, tree.worst, tree.proven) == ("de", 96, 4, True)


@pytest.mark.parametrize("opening", [(), ("zzzzz",)])
def test_no_moment_of_stopping_proves_the_deeper_of_two_tied_trees(opening):
    game = SmallGame(["bumpy", "dumpy", "jumpy"], ["jibed", "zzzzz"], "normal", 6, "zzzzz")
    for calls in range(1, 80):
        check_build(game, Options(opening, "average", 1, TUNINGS[0], calls, None))
