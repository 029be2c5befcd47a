from dataclasses import replace

from hypothesis import given

import treebuilder
from tests.games import small_games
from treebuilder.formats.relisting import relisted
from treebuilder.model.tree import count_over
from treebuilder.words.english import usage


def test_a_cover_keeps_every_listed_path(serai, covered):
    assert relisted(covered, covered.root).root == serai.root
    assert (covered.stats, covered.lists, covered.proven) == (serai.stats, serai.lists, True)


def test_a_cover_solves_every_guess_and_beats_the_greedy_one(covered):
    report = treebuilder.verify(covered, all_answers=True)
    assert report.solved == 12972
    assert len(report.failures) == count_over(covered.cover_stats, 6) == 201  # greedy: 328


def test_a_cover_solves_the_newer_answers_within_six(covered):
    assert treebuilder.verify(covered, words="nyt").ok


def test_the_verifier_checks_the_cover(covered):
    gap = next(key for key, child in covered.root.next.items() if child.cover)
    edges = {key: child for key, child in covered.root.next.items() if key != gap}
    report = treebuilder.verify(replace(covered, root=replace(covered.root, next=edges)))
    assert {failure.reason for failure in report.failures} == {"unsolved", "stated figures untrue"}


@given(small_games())
def test_covers_of_small_games_solve_every_guess_in_every_mode(game):
    tree = treebuilder.build(game.root, strategy="entropy", cover=True, **game.options())
    every_guess = {"answers": game.answers + game.guesses, "guesses": game.guesses}
    assert treebuilder.verify(tree, max_guesses=100, **every_guess).ok
    assert treebuilder.verify(tree, max_guesses=100).ok


def test_a_cover_goes_on_with_a_fixed_opening(answers):
    tree = treebuilder.build(
        "parse",
        "clint",
        answers=answers[:40],
        guesses=[*answers[::5], "parse", "clint"],
        cover=True,
    )
    assert {child.guess for child in tree.root.next.values()} == {"clint"}
    assert treebuilder.verify(tree).cover == tree.cover_stats


def test_a_weighted_cover_spends_its_overruns_on_oddities(daily):
    late = [each.answer for each in treebuilder.verify(daily, all_answers=True).failures]
    plain = [word for word in late if usage(word).kind == "plain" and usage(word).size <= 60]
    assert (len(late) > 100, plain) == (True, [])
    assert not {"grift", "kefir"} & set(late)


def test_a_cover_is_the_same_on_any_number_of_threads(covered):
    assert treebuilder.build("serai", words="original", cover=True, jobs=1) == covered
