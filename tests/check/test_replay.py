"""Damaged trees that the verifier must reject."""

import pytest

import treebuilder
from tests.conftest import CASES


def first_leaf(node):
    return first_leaf(next(iter(node["next"].values()))) if "next" in node else node


def swap_two_branches(document):
    edges = document["root"]["next"]
    edges["BBBBB"], edges["BBBBY"] = edges["BBBBY"], edges["BBBBB"]


DAMAGE = [
    ("unsolved", lambda tree: tree["root"]["next"].pop("BBBBB")),
    ("unsolved", swap_two_branches),
    ("too deep", lambda tree: tree["rules"].update(max_guesses=5)),
    ("not an allowed guess", lambda tree: first_leaf(tree["root"]).update(guess="zzzzz")),
    ("breaks the mode", lambda tree: tree["rules"].update(mode="hard")),
    ("unreachable branch", lambda tree: tree["root"]["next"].update(GGGGY={"guess": "cigar"})),
    ("wrong list", lambda tree: tree["lists"]["answers"].update(sha256="0" * 64)),
    ("wrong list", lambda tree: tree["lists"]["guesses"].update(count=5)),
    ("wrong list", lambda tree: tree["lists"]["answers"].update(name="nyt-2026-08")),
    ("stated figures untrue", lambda tree: tree["stats"].update(total=8150)),
    ("stated figures untrue", lambda tree: tree["stats"].update(average=3.52)),
    ("stated figures untrue", lambda tree: tree["stats"].update(worst=5)),
    ("stated figures untrue", lambda tree: tree["stats"]["histogram"].update({"2": 0})),
    ("stated figures untrue", lambda tree: tree["root"].pop("probe")),
    ("stated figures untrue", lambda tree: first_leaf(tree["root"]).update(cover=True)),
    ("stated figures untrue", lambda tree: tree["search"].update(opening=["salet"])),
]


def test_a_sound_tree_passes_and_the_report_says_what_it_left_unchecked(serai):
    report = treebuilder.verify(serai)
    assert (report.ok, report.solved, report.total, report.worst) == (True, 2315, 8151, 6)
    assert "the file's own claim" in report.unchecked[0]


@pytest.mark.parametrize(("reason", "damage"), DAMAGE)
def test_damage_is_reported_by_kind(serai, damaged, reason, damage):
    report = treebuilder.verify(damaged(serai, damage))
    assert not report.ok
    assert reason in {failure.reason for failure in report.failures}


def test_every_miss_on_another_list_is_named_with_its_path(serai):
    report = treebuilder.verify(serai, words="nyt")
    assert [failure.reason for failure in report.failures] == ["unsolved"] * 48
    kazoo = next(failure for failure in report.failures if failure.answer == "kazoo")
    assert kazoo.path[:2] == ("serai", "BBBYB")


def test_fewer_answers_pass_and_keep_the_guesses_of_the_tree(serai):
    assert treebuilder.verify(serai, answers=["cigar", "rebut"]).ok


def test_a_tree_for_a_custom_list_is_checked_by_its_digest(answers, tmp_path, damaged):
    treebuilder.build("salet", answers=answers[:50], guesses=["salet", "zzzzz"]).save(
        tmp_path / "t.json"
    )
    report = treebuilder.verify(treebuilder.load(tmp_path / "t.json"))
    assert report.ok
    bare = damaged(
        treebuilder.load(tmp_path / "t.json"), lambda tree: tree["lists"]["guesses"].pop("words")
    )
    assert treebuilder.verify(bare).unchecked[1:] != report.unchecked[1:] == ()
    pruned = damaged(
        treebuilder.load(tmp_path / "t.json"), lambda tree: tree["root"]["next"].popitem()
    )
    assert "wrong list" in {failure.reason for failure in treebuilder.verify(pruned).failures}


def recount(document):
    document["lists"]["answers"]["name"] = None
    first_leaf(document["root"])["weight"] += 1


@pytest.mark.parametrize(
    "damage",
    [
        recount,
        lambda tree: first_leaf(tree["root"]).update(weight=999),
        lambda tree: first_leaf(tree["root"]).pop("weight"),
        lambda tree: tree["root"].update(weight=5),
        lambda tree: tree["stats"].update(weighted_total=5),
        lambda tree: tree["stats"].update(expected=3.0),
        lambda tree: tree["lists"]["answers"].pop("weights_sha256"),
        lambda tree: tree["search"].update(lower_bound=10**9),
    ],
)
def test_a_weighted_tree_verifies_alone_and_a_change_is_caught(sheet, damaged, damage):
    assert not treebuilder.verify(damaged(sheet, damage)).ok


def test_a_cover_is_checked_without_its_guess_list(answers, damaged):
    assert not treebuilder.verify(treebuilder.load(CASES / "cover-stripped.json")).ok
    tree = treebuilder.build(answers[0], answers=answers[:30], guesses=answers[:160], cover=True)
    assert treebuilder.verify(damaged(tree, len)).cover == tree.cover_stats
    assert not treebuilder.verify(damaged(tree, lambda it: it["stats"]["cover"].update(total=1))).ok
