"""The daily odds, a player's history, and the backtest."""

import random
from datetime import date, timedelta

import pytest

import treebuilder
from treebuilder.words.bundle import next_daily_list
from treebuilder.words.days import bundled_days
from treebuilder.words.games import load_game
from treebuilder.words.lists import bundled, daily_odds


def test_comparatives_are_no_likelier_than_used_words_from_the_second_list_on():
    answers = bundled("daily-2026-11", "answers")
    assert (len(answers), answers.weights_sha256[:16], answers.as_of) == (
        3288,
        "f6d26e223da27433",
        "2026-11-28",
    )
    weight_of = answers.weight_of
    assert weight_of["nuder"] == weight_of["weest"] == weight_of["water"] < weight_of["hiker"]


def test_a_dated_list_never_changes():
    answers = bundled("daily-2026-10", "answers")
    assert (len(answers), answers.weights_sha256[:16], answers.as_of) == (
        3286,
        "c6522981c1669e36",
        "2026-10-15",
    )
    assert answers.weight_of["bound"] > answers.weight_of["rebut"] > answers.weight_of["crane"]


def test_an_answer_that_is_played_gets_the_weight_of_a_used_word():
    days = [("2026-10-16", "bound"), ("2026-10-17", "cough")]
    answers = load_game({"words": "daily-2026-10", "history": days}).answers
    assert (answers.weight_of["bound"], answers.as_of) == (answers.weight_of["crane"], "2026-10-17")


def test_the_next_list_is_the_days_that_lead_to_it(write, tmp_path):
    file, days = tmp_path / "past.csv", ["2026-11-29,bound", "2026-11-30,cough"]
    assert next_daily_list(write("\n".join(days)), file) == "daily-2026-12"
    assert file.read_text().split()[-2:] == [f"{days[0]},", f"{days[1]},daily-2026-12"]
    with pytest.raises(treebuilder.InputError, match="no answer for 2026-11-29"):
        next_daily_list(write(days[1]), file)


def test_a_date_gives_the_odds_before_its_puzzle():
    day, word = bundled_days()[-2]
    before, after = (load_game({"date": day + timedelta(n)}).answers for n in (0, 1))
    assert (before.as_of, after.as_of) == (str(day - timedelta(1)), str(day))
    assert before.weight_of[word] > 10 * after.weight_of[word]
    assert load_game({"date": "2026-11-29"}).answers.weights == load_game({}).answers.weights


def test_the_age_of_the_list_is_shown(cli):
    assert "up to 2026-11-28" in cli("next", "crane=bybgb", "--words", "daily").out


def test_changing_a_later_day_changes_no_earlier_result(answers):
    words = random.Random(1).sample(answers, 30)
    days = [(date(2026, 11, 29) + timedelta(n), word) for n, word in enumerate(words)]
    changed = days[:20] + [(day, "grift" if day.day == 24 else words[0]) for day, _ in days[20:]]
    first, second = (
        treebuilder.backtest("salet", history=each, every=15) for each in (days, changed)
    )
    assert first.games[:20] == second.games[:20]
    assert first.games[20:] != second.games[20:]
    assert (second.days, sum(second.histogram.values()), second.lost) == (30, 30, 0)


def test_a_partial_history_adds_to_the_bundled_days():
    days = bundled_days()[-20:]
    own, whole = treebuilder.backtest(history=days), treebuilder.backtest(from_=days[0][0])
    assert (own, own.days, own.opening) == (whole, 20, ("serai",))


@pytest.mark.parametrize("plan", ["--sheet", "--rows 50", "--strategy entropy", "--hard"])
def test_a_backtest_plays_sheets_and_strategies(cli, plan):
    def played(*options):
        return cli("backtest", "crane", "--from", "2026-10-30", "--json", *options).json

    result = played(*plan.split())
    assert (result["opening"], result["days"]) == (["crane"], 30)
    assert 2.5 < result["average"] < 4.5
    assert plan == "--strategy entropy" or result["games"] != played()["games"]


def test_a_day_is_not_known_to_its_own_tree(cli, write):
    history = write("2021-06-19,cigar\n2021-06-20,rebut")
    run = cli("backtest", "--history", history, "--to", "2021-06-19", "--every", 1, "--json")
    odds = daily_odds(None).answers("")
    tree = treebuilder.build(words="nyt", answers=odds.words, weights=odds.weight_of)
    depth = next(
        len(turns) + 1
        for turns, node in tree.root.walk()
        if node.guess == "cigar" and not node.probe
    )
    assert (run.json["days"], run.json["average"]) == (1, depth)
