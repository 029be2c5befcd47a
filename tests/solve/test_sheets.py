"""Short sheets: a heuristic for the average, and exact for the limit."""

import random
import re
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treebuilder
from tests import oracle
from tests.games import SmallGame, crowded_game, small_games
from tests.solve.test_against_oracle import TUNINGS, built, tunings
from treebuilder.formats.view import make_view
from treebuilder.jobs.plans import Plan
from treebuilder.model.progress import Progress
from treebuilder.solve.assembly import Trunk
from treebuilder.solve.engine import Engine
from treebuilder.solve.sheets import solve_sheet
from treebuilder.words.english import unprintable
from treebuilder.words.everyday import everyday_among


def by_the_rule(brute, node, candidates, left):
    """Return the total and the rows."""
    if node.any:
        return brute.unaided(candidates, left), 0
    groups = oracle.split(node.guess, candidates).items()
    later = [by_the_rule(brute, node.next[tiles], group, left - 1) for tiles, group in groups]
    return brute.weight(candidates) + sum(n for n, _ in later), 1 + sum(n for _, n in later)


def lengths_of_games(node, answer, candidates, mode, turns=()):
    """Play one answer in every way that the sheet allows. Return the chance of each length."""
    guesses = [node.guess] if node and not node.any else candidates
    lengths = Counter()
    for guess in guesses:
        assert all(oracle.is_legal(guess, mode, *turn) for turn in turns)
        later = {len(turns) + 1: 1}
        if guess != answer:
            tiles = oracle.feedback(guess, answer)
            child = node.next[tiles] if node and not node.any else None
            group = oracle.split(guess, candidates)[tiles]
            later = lengths_of_games(child, answer, group, mode, (*turns, (guess, tiles)))
        lengths.update({length: Fraction(chance, len(guesses)) for length, chance in later.items()})
    return lengths


def true_figures(game, root):
    """Return the expected guesses and the risk."""
    weights, expected, risk = game.weights or dict.fromkeys(game.answers, 1), 0, 0
    for answer in game.answers:
        share = Fraction(weights[answer], sum(weights.values()))
        for length, chance in lengths_of_games(root, answer, (*game.answers,), game.mode).items():
            expected += share * chance * length
            risk += share * chance * (length > game.limit)
    return expected, risk


def printed_words(node):
    later = (word for child in node.next.values() for word in printed_words(child))
    return [] if node.any else [node.guess, *later]


@settings(max_examples=120)
@given(small_games(), st.sampled_from([0, 1, 2, 4, 50]), tunings)
def test_a_sheet_keeps_its_limit_rows_and_expectation(game, rows, tuning):
    brute, tree = game.oracle(), built(game, Plan((game.root,), rows=rows), tuning)
    best = brute.total([game.root], game.limit)
    if tree is None:
        assert rows < 50 or best == float("inf")
        return
    total, nodes = by_the_rule(brute, tree.root, brute.answers, game.limit)
    assert tree.rows == nodes - 1 <= rows
    assert tree.expected == pytest.approx(total / brute.weight(game.answers), abs=1e-4)
    assert tree.search.lower_bound == best
    if rows == 50:
        assert total == pytest.approx(best, rel=1e-4)


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_the_risk_is_that_of_playing_every_game_in_every_way(mode):
    risks = []
    for seed in range(40):
        rng, game = random.Random(seed), crowded_game(seed)
        answers = sorted(rng.sample(game.answers, min(len(game.answers), 11)))
        game = game._replace(answers=answers, mode=mode, limit=rng.randint(1, 5)).weighted(seed)
        opening = (rng.choice([game.root, *answers]),)
        plan = Plan(opening, "losses", rows=rng.choice([0, 1, 3, 50]))
        tree = built(game, plan, rng.choice(TUNINGS))
        expected, risk = true_figures(game, tree.root)
        for figures in (tree, treebuilder.verify(tree, guesses=game.guesses)):
            assert figures.rows == len(printed_words(tree.root)) - 1 <= plan.rows
            assert figures.expected == pytest.approx(expected, abs=1e-4)
            assert figures.risk == pytest.approx(risk, abs=2e-8)
            assert bool(figures.risk) == bool(risk)
        risks.append(risk)
    assert sum(0 < risk < 1 for risk in risks) > 12
    assert 0 in risks


@pytest.mark.parametrize("seed", range(12))
def test_the_rows_depend_on_neither_threads_nor_table_nor_earlier_searches(seed, answers):
    rng = random.Random(seed)
    words = sorted(rng.sample(answers, 250))
    mode, may_lose = ["normal", "hard", "strict"][seed % 3], seed % 4 > 0
    game = SmallGame(words, words, mode, 4 if may_lose else 6, words[0]).weighted(seed)
    sheets = []
    for jobs, tuning in enumerate(TUNINGS, 1):
        with Engine(game.load(familiar=True), jobs, tuning) as engine:
            for root, rows in [(words[1], 40), (words[0], 60), (words[0], 25)][-jobs:]:
                solution, figures = solve_sheet(engine, Trunk((root,)), rows, Progress(), may_lose)
        sheets.append((solution.root, figures))
    assert sheets[0] == sheets[1] == sheets[2]


@pytest.mark.parametrize(
    ("root", "month", "expected", "games_per_loss"),
    [
        ("salet", 10, 3.259, 6000),
        pytest.param("crane", 10, 3.293, 1900, marks=pytest.mark.slow),
        pytest.param("crane", 11, 3.312, 2000, marks=pytest.mark.slow),
    ],
)
def test_a_hard_mode_sheet_fits_a_page_and_seldom_loses(root, month, expected, games_per_loss):
    options = {"words": f"daily-2026-{month}", "familiar": True, "mode": "hard"}
    tree = treebuilder.build(root, rows=330, minimize="losses", **options)
    assert tree.rows <= 330
    assert tree.expected < expected
    assert 0 < tree.risk < 1 / games_per_loss


@pytest.mark.parametrize(
    ("root", "rows", "published"),
    [
        ("salet", 95, 3.455),
        pytest.param("salet", 145, 3.431, marks=pytest.mark.slow),
        pytest.param("serai", 92, 3.560, marks=pytest.mark.slow),
        pytest.param("serai", 121, 3.541, marks=pytest.mark.slow),
    ],
)
def test_known_sheets(root, rows, published):
    assert round(treebuilder.build(root, words="original", rows=rows).expected, 3) <= published


def test_too_few_rows_name_a_number_that_works_and_each_of_those_is_needed(answers, damaged):
    options = {"answers": answers[::3], "guesses": answers, "max_guesses": 5}
    with pytest.raises(treebuilder.NoTreeError, match="--minimize losses") as refusal:
        treebuilder.build("slate", rows=1, **options)
    fewest = int(re.search(r"--rows (\d+)", str(refusal.value))[1])
    tree = treebuilder.build("slate", rows=fewest, **options)
    needed = [key for key, child in tree.root.next.items() if not child.any]
    assert needed
    for key in needed[::3]:
        cut = damaged(tree, lambda it, key=key: it["root"]["next"][key].update(any=True))
        assert "too deep" in {failure.reason for failure in treebuilder.verify(cut).failures}


@pytest.mark.parametrize("figure", [{"rows": 19}, {"expected": 3.2}])
def test_the_verifier_recomputes_the_figures(answers, damaged, figure):
    sheet = treebuilder.build("slate", answers=answers[::9], guesses=answers, rows=20)
    assert treebuilder.verify(damaged(sheet, len)).ok
    assert not treebuilder.verify(damaged(sheet, lambda it: it["stats"]["sheet"].update(figure))).ok


def test_a_stated_risk_must_be_true_and_an_unstated_one_fails(damaged):
    words = [letter + "ills" for letter in "bdfhkmp"]
    tree = treebuilder.build("bills", answers=words, mode="hard", rows=0, minimize="losses")
    assert tree.risk == pytest.approx(1 / 7)  # whatever the order, one word comes seventh

    def reasons(risk, **options):
        stated = damaged(tree, lambda it: it["stats"]["sheet"].update(risk=risk))
        return {failure.reason for failure in treebuilder.verify(stated, **options).failures}

    assert reasons(tree.risk) == reasons(tree.risk, max_guesses=7) == set()
    assert reasons(0.14285) == {"stated figures untrue"}
    assert reasons(0) == reasons(tree.risk, max_guesses=5) == {"too deep"}


def test_a_familiar_sheet_prints_everyday_words(sheet):
    words = printed_words(sheet.root)[1:]
    assert everyday_among(words) == set(words)


def test_a_rare_word_is_printed_only_where_the_limit_needs_it():
    words = ["batch", "latch", "match", "mulct", "crane"]
    options = {"answers": words, "guesses": ["quick"], "familiar": True, "rows": 5}
    needed, spared = (treebuilder.build("crane", max_guesses=n, **options) for n in (3, 4))
    assert "mulct" in printed_words(needed.root.next["YBYBB"])
    assert "mulct" not in printed_words(spared.root)


def test_a_familiar_sheet_prints_no_coarse_word(cli, sheet):
    sheet.save("sheet.json")
    printed = cli("export", "sheet.json", "-o", "-").out.lower()
    rows = re.findall(r"^ +\d [byg]{5} (\w+)", printed, re.MULTILINE)
    assert len(rows) == 330
    assert not unprintable() & set(rows)


def test_a_cover_adds_no_rows(answers):
    lists = {"answers": answers[::9], "guesses": answers}
    plain, covered = (
        treebuilder.build("slate", rows=20, cover=on, **lists) for on in (False, True)
    )
    assert covered.sheet == plain.sheet


def test_a_refreshed_sheet_keeps_every_old_row(answers):
    options = {"guesses": answers, "mode": "hard", "minimize": "losses", "max_guesses": 3}
    old = treebuilder.build("slate", answers=answers[::9], rows=20, **options)
    more = [*answers[::9], *answers[1::40]]
    new = treebuilder.build(keep=old, answers=more, rows=24, cover=True, **options)
    old_rows, new_rows = (
        {(r.turns, r.node.guess) for r in make_view(t).rows()} for t in (old, new)
    )
    assert old_rows < new_rows
    assert treebuilder.verify(new).risk == pytest.approx(new.risk, abs=2e-8)
    assert new.risk > 0
    with pytest.raises(treebuilder.NoTreeError, match="--rows 20"):
        treebuilder.build(keep=old, answers=more, rows=19, **options)
