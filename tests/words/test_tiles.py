"""The right tiles in every language."""

import shutil

import pytest

import treebuilder
from tests.conftest import CASES, PROJECT

FIXTURES = PROJECT / "tests/fixtures"
FRENCH = {
    "answers": ["élève", "école", "belle", "fêtes", "perte", "reste"],
    "same_tile": ["é=e", "èê=e"],
}


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_final_sigma_is_a_sigma(case):
    words = case((CASES / "greek-capitals.txt").read_text("utf-8")).split()
    assert treebuilder.score(case("ΣΩΣΤΑ"), case("ΛΟΓΟΣ")) == "YBBBB"
    assert treebuilder.build("σωστα", answers=words).next_guess(["YBBBB"]) == "λογος"


def test_jamo_are_tiles():
    first, second, *_ = (CASES / "korean-jamo.txt").read_text("utf-8").split()
    assert treebuilder.score(first, second) == "BBGBG"
    assert treebuilder.build(first, answers=CASES / "korean-jamo.txt").rules.length == 5


def test_same_tiles_are_scored_recorded_and_shown_as_spelt(tmp_path):
    tree = treebuilder.build("eleve", mode="hard", **FRENCH)
    assert (tree.root.guess, tree.next_guess(["GYBBG"])) == ("élève", "école")
    tree.save(tmp_path / "t.json")
    assert treebuilder.load(tmp_path / "t.json") == tree
    assert treebuilder.verify(treebuilder.load(tmp_path / "t.json"), optimal=True).optimal
    tree.save(tmp_path / "t.csv")
    assert treebuilder.load(tmp_path / "t.csv", FRENCH["same_tile"]).root == tree.root


@pytest.mark.parametrize("name", ["greek-capitals", "korean-jamo"])
def test_version_1_trees_verify_as_they_were_built(name):
    tree = treebuilder.load(FIXTURES / f"{name}-v1.json")
    assert treebuilder.verify(tree).ok
    assert treebuilder.verify(tree, answers=CASES / f"{name}.txt").ok


def test_version_1_greek_results_resume(cli):
    path = shutil.copy(FIXTURES / "greek-results-v1.jsonl", ".")
    run = cli(
        "openers",
        "--by",
        "optimal",
        "--results",
        path,
        "--answers",
        CASES / "greek-capitals.txt",
        "--json",
    )
    assert (run.status, len(run.json)) == (0, 6)
