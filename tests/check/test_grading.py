"""The second solver and the search check each other, where brute force cannot go."""

import random

import pytest

import treebuilder
from tests.games import SmallGame
from treebuilder.words.lists import bundled


def larger_game(seed, mode):
    rng, words = random.Random(seed), bundled("original", "answers").words
    start = rng.randrange(len(words) - 300)  # neighbours are alike, and make deep trees
    game = SmallGame(words[start : start + 300], rng.sample(words, 400), mode, 5 + seed % 2, "")
    return game.weighted(seed)._replace(root=game.guesses[0])


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(6))
def test_both_solvers_agree_on_hundreds_of_answers(seed, mode):
    game = larger_game(seed, mode)
    best = treebuilder.build(game.root, minimize="losses", **game.options())
    report = treebuilder.verify(best, optimal=True)
    assert (report.optimal, report.best_total) == (True, best.weighted_total or best.total)
    greedy = treebuilder.build(game.root, strategy="letter-frequency", **game.options())
    graded = treebuilder.verify(greedy, optimal=True)
    assert (graded.ok, graded.optimal) == (False, False)
    assert graded.best_total == (None if best.over_limit else report.best_total)


def test_an_edited_proof_is_refuted_and_the_regrets_add_up(cli, damaged, answers):
    options = {"answers": answers[::5]}
    tree = treebuilder.build("aback", strategy="max-partition", **options)
    damaged(tree, lambda document: document["search"].update(proven=True))
    assert "the file's own claim" in cli("verify", "damaged.json").out
    run = cli("verify", "damaged.json", "--optimal", "--json")
    best = treebuilder.build("aback", **options).total
    assert (run.status, run.json["optimal"], run.json["best_total"]) == (1, False, best)
    assert sum(each["cost"] for each in run.json["regrets"]) == tree.total - best
    worst = run.json["regrets"][0]
    assert tree.next_guess(worst["path"]) == worst["guess"] != worst["better"]
    assert worst["better"].upper() in cli("verify", "damaged.json", "--optimal").out


def test_it_names_the_branches_that_it_did_not_finish(serai):
    report = treebuilder.verify(serai, optimal=True, time_limit=1e-6)
    assert (report.ok, report.optimal, report.best_total) == (True, None, None)
    assert ("BYBBB",) in report.unfinished


@pytest.mark.slow
def test_it_confirms_serai(serai):
    report = treebuilder.verify(serai, optimal=True)
    assert (report.optimal, report.best_total) == (True, 8151)
