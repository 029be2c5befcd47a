import re

import pytest

from tests.oracle import feedback

FAMILY = "batch catch hatch latch match patch watch"


@pytest.fixture
def lists(write):
    return "--answers", write(FAMILY, "answers.txt"), "--guesses", write("blimp chawl")


def asked(run):
    assert run.status == 0
    return re.findall(r"Guess (\d+): (\w+)\. Feedback for boards? (.*)\?", run.out)


def test_next_gives_its_figures_as_json(cli, lists):
    advice = cli("next", "batch=GGGGG,BGGGG", "blimp=,BBBYB", "--json", *lists).json
    keys = ("guess", "proven", "expected", "candidates", "sure_by")
    assert [advice[key] for key in keys] == ["match", True, 1, [0, 1], 3]


def test_next_promises_nothing_until_every_outcome_is_checked(cli):
    assert cli("next", "salet=BBYBB,GBBBY", "--json").json["sure_by"] is None
    run = cli("next", "salet", "--y--,g---y")
    assert "not proven" in run.out
    assert "at most 7 guesses" in run.out
    assert "solved by" not in run.out


def test_next_gives_a_risk_as_odds(cli, lists):
    run = cli("next", "--boards", 2, "--max-guesses", 2, *lists)
    assert "1 in 1 of passing the limit of 2" in run.out


def test_play_asks_only_for_unsolved_boards_and_can_undo(cli, lists):
    typed = (
        "bgggg\nbgggg\nbgggg\nundo\nwatch bgggg ggggg bgggg\nblimp gbbbb,bbbyb\nggggg bgggg\nggggg"
    )
    run = cli("play", "latch", "--boards", 3, *lists, typed=typed)
    assert asked(run)[:3] == [
        ("1", "LATCH", "1, 2, 3"),
        ("1", "LATCH", "2, 3"),
        ("1", "LATCH", "3"),
    ]
    assert asked(run)[4] == ("1", "LATCH", "1, 2, 3")
    assert asked(run)[-2:] == [("3", "BATCH", "1, 3"), ("4", "MATCH", "3")]
    assert re.search(r"1 left +solved +1 left\n +BATCH +MATCH\n", run.out)
    assert run.out.endswith("Solved in 4.\n")


def test_feedback_that_fits_nothing_is_named_and_the_game_goes_on(cli, lists):
    run = cli("play", "batch", "--boards", 2, *lists, typed="bgggg yyyyy\nbgggg ggggg")
    assert "Board 2: No allowed word fits row 1 (BATCH=YYYYY)" in run.err
    assert asked(run)[-1][::2] == ("2", "1")


def test_bad_lines_lose_nothing(cli, lists):
    typed = "undo\nbgggg\nbgg\nxxxxx bgggg\nbgggg bgggg\nggggg"
    run = cli("play", "batch", "--boards", 2, *lists, typed=typed, by_hand=True)
    for message in ("nothing to undo", "3 tiles", "'xxxxx' is not among", "3 feedbacks for 2"):
        assert message in run.err
    assert asked(run)[-1][::2] == ("2", "1")


def test_many_boards_wrap_and_other_lengths_work(cli, write):
    words = [f"{n:03}x" for n in range(100, 140)]
    row = ",".join(feedback("123x", word) for word in words[:17])
    run = cli("next", f"123x={row}", "--answers", write("\n".join(words)))
    assert re.findall(r"(?m)^ +Board (\d+)", run.out) == ["1", "9", "17"]


def test_compare_plays_every_pair_or_seeded_games(cli, lists):
    (best,) = cli("compare", "--boards", 2, "--json", *lists).json
    assert (best["games"], best["standard_error"]) == (42, 0)
    assert best["average"] == pytest.approx(154 / 42)
    run = cli("compare", "batch", "blimp", "--boards", 3, "--games", 30, *lists)
    assert re.findall(r"(?m)^(\w+) +30 ", run.out) == ["BATCH", "BLIMP"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("compare --games 5", "--games needs --boards"),
        ("compare --boards 4 --games 0", "--games must be from 1"),
        ("compare --boards 4 --time-limit 1", "no --time-limit"),
        ("play --boards 4 --mode strict", "no strict mode"),
    ],
)
def test_refusals(cli, arguments, message):
    run = cli(*arguments.split())
    assert (run.status, message in run.err) == (2, True)
