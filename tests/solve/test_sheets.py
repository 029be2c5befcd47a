"""Short sheets: a heuristic for the average, and exact for the limit."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treebuilder
from tests import oracle
from tests.games import small_games
from tests.solve.test_against_oracle import built, tunings
from treebuilder.jobs.plans import Plan
from treebuilder.words.english import unprintable


def by_the_rule(brute, node, candidates, left):
    """Return the total and the rows."""
    if node.any:
        return brute.unaided(candidates, left), 0
    groups = oracle.split(node.guess, candidates).items()
    later = [by_the_rule(brute, node.next[tiles], group, left - 1) for tiles, group in groups]
    return brute.weight(candidates) + sum(n for n, _ in later), 1 + sum(n for _, n in later)


@settings(max_examples=200)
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


@pytest.mark.parametrize(
    ("root", "rows", "published"),
    [("serai", 92, 3.560), ("serai", 121, 3.541), ("salet", 95, 3.455), ("salet", 145, 3.431)],
)
def test_known_sheets(root, rows, published):
    assert round(treebuilder.build(root, rows=rows).expected, 3) <= published


def test_too_few_rows_name_a_number_that_works_and_each_of_those_is_needed(damaged):
    with pytest.raises(treebuilder.NoTreeError) as refusal:
        treebuilder.build(rows=5)
    fewest = int(re.search(r"--rows (\d+)", str(refusal.value))[1])
    tree = treebuilder.build(rows=fewest)
    needed = [key for key, child in tree.root.next.items() if not child.any]
    for key in needed[::8]:
        cut = damaged(tree, lambda it, key=key: it["root"]["next"][key].update(any=True))
        assert "too deep" in {failure.reason for failure in treebuilder.verify(cut).failures}


@pytest.mark.parametrize("figure", [{"rows": 329}, {"expected": 3.2}])
def test_the_verifier_recomputes_the_figures(sheet, damaged, figure):
    assert treebuilder.verify(damaged(sheet, len)).ok
    assert not treebuilder.verify(damaged(sheet, lambda it: it["stats"]["sheet"].update(figure))).ok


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
