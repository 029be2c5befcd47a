import re

import pytest

from tests import oracle
from tests.cli.test_rankings import WORDS
from treebuilder.jobs.assistant import Assistant
from treebuilder.model.advice import Advice
from treebuilder.solve.live import advise
from treebuilder.words.games import load_game


@pytest.fixture
def play(cli, serai_file):
    return lambda *lines, options=(): cli("play", serai_file, *options, typed="\n".join(lines))


def suggestions(run):
    assert run.status == 0
    return re.findall(r"^guess \d+: (\w+)", run.out.lower(), re.MULTILINE)


def test_a_game_on_the_tree(play, serai):
    turns = next(
        turns for turns, node in serai.root.walk() if node.guess == "cigar" and not node.probe
    )
    run = play(*(feedback.lower() for _, feedback in turns), "🟩🟩🟩🟩🟩", "ignored")
    assert suggestions(run) == [*(guess for guess, _ in turns), "cigar"]
    assert run.out.endswith(f"Solved in {len(turns) + 1}: CIGAR.\n")
    assert "Off the tree" not in run.out


def test_bad_lines_lose_nothing(play, serai):
    run = play("00000", "bbb", "xxxix bbbbb", "what", "fix 7 bbbbb", "undo", "undo", "gbbbb")
    assert suggestions(run) == [
        "serai",
        serai.next_guess(["BBBBB"]),
        "serai",
        serai.next_guess(["GBBBB"]),
    ]
    for message in ("3 tiles, not 5", "'xxxix' is not among", "no row 7", "nothing to undo"):
        assert message in run.err


def test_another_word_leaves_the_tree(play):
    run = play("crane bbbyg", "list")
    assert "Off the tree. The guarantee holds" in run.out
    assert "NUDGE" in run.out


def test_a_lost_guarantee_is_stated(play):
    run = play("catch bgggg", options=["--mode", "hard", "--max-guesses", "3"])
    assert "no play is sure to win within 3" in run.out


def test_an_illegal_word_is_refused_in_hard_mode(play):
    assert "not legal in hard mode" in play("gbbbb", "crane bbbbb", options=["--mode", "hard"]).err


def test_it_widens_when_no_listed_answer_fits(play):
    assert "widened to all allowed guesses" in play("kapow ggbgb").out


def test_a_wrong_row_can_be_corrected(play):
    run = play("ggggy", "bbbbb", "fix 1 ggggb")
    assert "1 SERAI GGGGY" in run.out
    assert "Nothing fits" in run.err
    assert suggestions(run)[-1] in ("serac", "seral")


def test_it_plays_without_a_tree(cli, write):
    assert suggestions(cli("play", typed="bbbbb")) == ["serai", "bunch"]
    assert len(suggestions(cli("play", "--answers", write("\n".join(WORDS))))) == 1


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("answer", ["mummy", "watch", "kazoo", "zills"])
def test_following_the_advice_wins_and_keeps_each_promise(serai, mode, answer):
    assistant = Assistant(load_game({"mode": mode}), Advice("serai", serai.root), advise)
    promises = []
    while not assistant.won:
        situation = assistant.situation()
        if answer in situation.candidates and situation.most_guesses:
            promises.append(situation.most_guesses)
        assistant.enter(situation.advice.guess, oracle.feedback(situation.advice.guess, answer))
    assert all(len(assistant.turns) <= promise for promise in promises)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_review_matches_brute_force(cli, write, mode):
    played = (
        ["khaki", "bills", "fills", "mills"] if mode == "normal" else ["bills", "fills", "mills"]
    )
    turns = cli(
        "review", *played, "--answers", write("\n".join(WORDS)), "--mode", mode, "--json"
    ).json
    brute = oracle.Oracle(WORDS, [], mode)
    candidates, legal = brute.answers, brute.guesses
    for number, (guess, turn) in enumerate(zip(played, turns, strict=True)):
        count, left = len(candidates), 6 - number
        mine, best = (
            brute.least(candidates, legal, left, (guess,)),
            brute.least(candidates, legal, left),
        )
        assert (turn["candidates"], turn["exact"]) == (count, True)
        assert turn["cost"] == pytest.approx((mine - best) / count)
        assert brute.least(candidates, legal, left, (turn["best"],)) == best
        candidates = tuple(oracle.split(guess, candidates).get(turn["feedback"], ()))
        legal = brute.still_legal(legal, guess, turn["feedback"])
        after = brute.least(candidates, legal, left - 1) / len(candidates) if candidates else 0
        assert turn["luck"] == pytest.approx(mine / count - 1 - after)


def test_review_marks_what_is_not_exact_or_not_safe(cli):
    out = cli("review", "salet", "catch", "match", "hatch", "patch", "batch", "watch").out
    assert re.search(r"1 +SALET .* ~SALET +~0\.000", out)
    assert re.search(r"7 +WATCH .*!", out)
