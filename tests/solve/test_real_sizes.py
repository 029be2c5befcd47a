"""Many bounds fire only on groups of hundreds of words, which are beyond brute force.

So here the search is compared with itself, with each bound switched off, and with the second
solver. The search that has all its bounds runs in the checked build.
"""

import functools
import itertools
import random

import pytest

import treebuilder
from tests import oracle
from tests.conftest import CASES
from tests.solve.large_games import english, large_game, tuned
from treebuilder.kernels.bounds.switches import SWITCHES
from treebuilder.native.threads import Stopped
from treebuilder.solve.engine import Tuning

# Some searches take hours, above all without a bound. Work, unlike time, gives up on the same
# ones on every run. The slow test shows that most are finished.
MOST_WORK = 400_000_000
MOST_WORK_GRADED = 60_000_000
UNFINISHED = "unfinished"


def outcome(job, tuning):
    with tuned(tuning, MOST_WORK) as meter:
        try:
            result = job()
        except treebuilder.NoTreeError:
            result = None
        except (treebuilder.OutOfTimeError, Stopped):
            result = UNFINISHED
    return UNFINISHED if getattr(result, "proven", True) is False else result, meter.work


def agrees_without_each_bound(job, game, switches):
    """Return the result with all bounds, its work, and how many searches were compared with it."""
    result, work = outcome(job, game.tuning)
    compared = 0
    for name in switches if result != UNFINISHED else ():
        other, _ = outcome(job, game.tuning._replace(checked=False, switched_off=SWITCHES[name]))
        assert other in (result, UNFINISHED), f"{game} differs without {name}"
        compared += other != UNFINISHED
    return result, work, compared


def draw_build(seed, game):
    rng, options = random.Random(seed), game.options
    words = [word for word in options["answers"] if word not in options["ban"]]
    opening = [rng.choice([game.poor_words[0], rng.choice(words), rng.choice(words)])]
    choices = {"minimize": rng.choice(["average", "worst", "losses", "losses"])}
    choices["jobs"] = rng.choice([1, 1, 2])
    if options["mode"] == "normal" and rng.random() < 0.25:
        opening += [word for word in game.poor_words[1:2] if word not in opening]
    elif rng.random() < 0.25:  # a candidate is legal in every mode
        kept = rng.choice([word for word in words if word != opening[0]])
        choices["keep"] = {oracle.feedback(opening[0], kept): kept}
    return opening, choices


def check_build(seed, switches, seconds=None):
    game = large_game(seed)
    opening, choices = draw_build(seed, game)
    tree, work, compared = agrees_without_each_bound(
        lambda: treebuilder.build(opening, **choices, **game.options), game, switches
    )
    is_graded = tree not in (None, UNFINISHED) and work < MOST_WORK_GRADED
    if is_graded:
        verdict = treebuilder.verify(tree, optimal=True, time_limit=seconds).optimal
        # How far it gets in its seconds depends on the machine, so that fails no test.
        assert verdict or (seconds and verdict is None), f"{game} {opening} {choices}"
    return compared, is_graded


def check_ranking(seed, switches):
    """Cutoffs, which a single tree seldom has at its large groups, come from the rival words."""
    game, rng = large_game(seed), random.Random(seed)
    sequence = 2 if game.options["mode"] == "normal" else None
    top, words = rng.choice([1, 2]), game.poor_words[: 4 if sequence else 5]
    options = game.options | {"max_guesses": game.options["max_guesses"] + 2, "jobs": 1}

    def rank(top):
        return treebuilder.openers(words, by="optimal", sequence=sequence, top=top, **options)

    ranked, _, compared = agrees_without_each_bound(lambda: rank(top), game, switches)
    every = len(list(itertools.combinations(words, sequence or 1)))
    uncut = UNFINISHED if ranked == UNFINISHED else outcome(lambda: rank(every), game.tuning)[0]
    assert uncut == UNFINISHED or ranked == uncut[:top], f"{game} {words}"
    return compared, uncut != UNFINISHED


QUICK_BUILDS, QUICK_RANKINGS = [4, 6, 7, 8], [1, 2, 4]


@pytest.mark.parametrize(("turn", "seed"), list(enumerate(QUICK_BUILDS)))
def test_a_tree_is_the_same_without_each_bound_and_the_second_solver_agrees(turn, seed):
    switches = list(SWITCHES)[turn :: len(QUICK_BUILDS)]
    assert check_build(seed, switches) == (len(switches), True)


@pytest.mark.parametrize("seed", QUICK_RANKINGS)
def test_a_ranking_is_the_same_without_each_bound_and_without_a_cutoff(seed):
    assert check_ranking(seed, ["large_first", "supersets", "pair_floors"]) == (3, True)


@pytest.mark.slow
@pytest.mark.exhaustive
@pytest.mark.parametrize(  # the second solver would take hours on some long families
    "check", [functools.partial(check_build, seconds=5), check_ranking], ids=["build", "ranking"]
)
@pytest.mark.parametrize("first", range(0, 40, 10))
def test_many_more_large_games(check, first):
    results = [check(seed, SWITCHES) for seed in range(first, first + 10)]
    compared, graded = zip(*results, strict=True)
    assert sum(compared) > 10 * len(SWITCHES) / 2
    assert sum(graded) >= 2


@pytest.mark.parametrize(
    ("words", "best"),
    [
        ("fuzzy puppy tempo tramp bumpy", {"tramp bumpy": 9509, "fuzzy tramp": 9535}),
        ("awash rupee papal alpha sword", {"alpha sword": 9145}),
    ],
)
def test_pairs_whose_groups_would_need_a_gain_above_a_byte(words, best):
    ranked = treebuilder.openers(
        words.split(), by="optimal", sequence=2, top=len(best), jobs=1, words="original"
    )
    assert [({*each.words}, each.score) for each in ranked] == [
        ({*pair.split()}, total) for pair, total in best.items()
    ]


@pytest.mark.slow
def test_an_alphabet_too_large_for_the_lists_of_terms(answers):
    words = [*answers, *(CASES / "accented-words.txt").read_text("utf-8").split()]
    assert treebuilder.build("fuzzy", words="original", answers=words).total == 9201


@pytest.mark.parametrize("checked", [False, True])
def test_a_hopeless_version_of_a_problem_is_not_remembered_as_another_problem(checked):
    game = {"answers": CASES / "hard-losses.txt", "guesses": ["tares"], "max_guesses": 5}
    with tuned(Tuning(1 << 16, checked=checked)):
        tree = treebuilder.build("tares", mode="hard", minimize="losses", jobs=1, **game)
    assert (tree.over_limit, tree.total, tree.proven) == (2, 82, True)


def check_one_ending(seed):
    """Late answers among words that all end alike, where easier versions are often hopeless."""
    rng = random.Random(seed)
    ending = rng.choice(["ed", "er", "ks", "ls", "ts"])
    words = rng.sample([word for word in english(5) if word.endswith(ending)], rng.randint(18, 45))
    rules = {"mode": rng.choice(["hard", "hard", "normal"]), "max_guesses": rng.choice([4, 5])}
    tree = treebuilder.build(
        "fuzzy", answers=words, guesses=["fuzzy"], minimize="losses", jobs=1 + seed % 2, **rules
    )
    assert treebuilder.verify(tree, optimal=True).optimal, f"seed {seed}"
    return tree.over_limit


def test_the_fewest_losses_are_those_of_the_second_solver():
    # A hopeless version that was remembered as another problem made the last of these "prove" 2.
    assert [check_one_ending(seed) for seed in (68, 191, 189)] == [3, 1, 1]


@pytest.mark.slow
def test_many_more_games_of_one_ending():
    assert sum(check_one_ending(seed) > 0 for seed in range(150)) > 50


@pytest.mark.parametrize("sequence", [None, 2])
def test_one_thread_takes_the_same_steps_on_every_run(answers, sequence):
    def work():
        with tuned(Tuning(1 << 20)) as meter:
            words = answers[:: 200 if sequence else 8]
            treebuilder.openers(
                words, by="optimal", sequence=sequence, top=2, jobs=1, answers=answers[::4]
            )
        return meter.work

    assert len({work() for _ in range(3)}) == 1
