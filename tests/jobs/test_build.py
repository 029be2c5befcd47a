"""What `build` takes from a kept tree, and what it does where nothing is named."""

from pathlib import Path

import pytest

import treebuilder
from tests.conftest import CASES, PROJECT
from treebuilder.words.english import offensive
from treebuilder.words.lists import DAILY

FAMILY = ["bills", "fills", "gills", "hills", "kills", "mills", "pills", "wills", "crane"]
GAME = {"answers": FAMILY, "guesses": ["bumph", "fogey", "dizzy"]}


def test_a_kept_tree_brings_its_game_and_its_sheet_options(tmp_path):
    choices = {"mode": "hard", "familiar": True, "minimize": "losses", "rows": 2, "ban": "dizzy"}
    old = treebuilder.build("crane", max_guesses=5, **choices, **GAME)
    old.save(tmp_path / "old.json")
    again = treebuilder.build(keep=tmp_path / "old.json")
    assert (again.rules, again.lists, again.sheet) == (old.rules, old.lists, old.sheet)
    assert (again.search.vocabulary, again.search.minimize) == (old.search.vocabulary, "losses")
    longer = treebuilder.build(keep=tmp_path / "old.json", max_guesses=9)
    assert (longer.rules.max_guesses, longer.rules.mode, longer.lists) == (9, "hard", old.lists)


def test_a_kept_daily_tree_moves_to_the_newest_odds(tmp_path):
    treebuilder.build("salet", words=DAILY[0], rows=150, cover=False).save(tmp_path / "old.json")
    kept = {"keep": tmp_path / "old.json", "cover": False}
    assert treebuilder.build(rows=170, **kept).lists.answers.name == DAILY[-1]
    assert treebuilder.build(words=DAILY[0], **kept).lists.answers.name == DAILY[0]


def test_another_first_word_is_found_where_serai_has_no_tree():
    game = {"answers": ["serai", "bills", "fills", "hills"], "guesses": ["bfhxx"], "max_guesses": 2}
    assert treebuilder.build(**game).root.guess == "bfhxx"
    with pytest.raises(treebuilder.NoTreeError):
        treebuilder.build("serai", **game)
    with pytest.raises(treebuilder.NoTreeError, match="whatever the first word"):
        treebuilder.build(**game | {"guesses": None})


def test_with_no_familiar_guess_only_answers_follow_the_opening():
    lists = {role: CASES / f"foreign-{role}.txt" for role in ("answers", "guesses")}
    tree = treebuilder.build("gjvqm", familiar=True, **lists)
    assert {node.guess for turns, node in tree.root.walk() if turns} == set(tree.answers())
    assert treebuilder.verify(tree).ok


def test_a_kept_sheet_does_not_replace_the_whole_tree(cli, tmp_path):
    treebuilder.build("crane", rows=2, **GAME).save(tmp_path / "old.json")
    files = cli("build", "--keep", "old.json", "--json").json["files"]
    assert [Path(each).name for each in files] == ["crane-sheet.pdf", "crane-sheet.json"]


def test_a_kept_trees_offensive_probe_is_searched_again(caplog):
    tree = treebuilder.build(keep=PROJECT / "tests/fixtures/daily-branch-v1.json", cover=False)
    assert not offensive() & {node.guess for _, node in tree.root.walk() if node.probe}
    assert "1 offensive probe" in caplog.text
