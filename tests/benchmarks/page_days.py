"""How the page's advice does on real days as its odds age, with and without what it learns."""

from dataclasses import replace
from datetime import timedelta
from statistics import mean, stdev

import treebuilder
from tests.benchmarks.processes import print_heading, print_row
from tests.web.conftest import run_in_node
from treebuilder.reading.history import read_history
from treebuilder.words.lists import bundled, daily_odds

DAYS, EVERY, YEAR = 360, 30, timedelta(365)
PLAY = """
const counts = [];
for (const [answer, used] of given) {
  markUsed(used);
  const player = { opener: ROOT.guess, mode: DATA.mode, banned: [], used };
  counts.push((await followAdvice(answer, player, { advise, expectedAfter })).length);
}
return counts;"""


def tree_before(day, days):
    listed = daily_odds(None).learn_all(each for each in days if each[0] < day).answers("")
    game = {"words": "nyt", "answers": listed.words, "weights": listed.weight_of}
    tree = treebuilder.build("serai", familiar=True, cover=False, **game)
    answers = replace(tree.lists.answers, as_of=listed.as_of)
    return replace(tree, lists=replace(tree.lists, answers=answers))


def period_games(days, period):
    """Return the guesses of each kind of player on these days."""
    start = period[0][0]
    fresh, old = tree_before(start, days), tree_before(start - YEAR, days)

    def play(tree, marks):
        games = []
        for day, answer in period:
            since = [word for seen, word in days if start - YEAR <= seen < day]
            games.append((answer, sorted(set(marks(since)))))
        return run_in_node(tree, PLAY, games)

    return {
        "Made anew every 30 days, with nothing marked": play(fresh, lambda _: []),
        "A year old, with nothing marked": play(old, lambda _: []),
        "A year old, with every other answer since marked": play(old, lambda since: since[::2]),
        "A year old, with every answer since marked": play(old, lambda since: since),
    }


def page_tier(history):
    days = read_history(history, bundled("nyt-2026-08", "guesses"))
    chosen = days[-DAYS:]
    periods = [period_games(days, chosen[first : first + EVERY]) for first in range(0, DAYS, EVERY)]
    print_heading(
        f"The page's odds, {chosen[0][0]} to {chosen[-1][0]}", "Average", "Gap's error", "Lost"
    )
    games = {name: [count for each in periods for count in each[name]] for name in periods[0]}
    fresh = next(iter(games.values()))
    for name, counts in games.items():
        gaps = [ours - theirs for ours, theirs in zip(counts, fresh, strict=True)]
        error = stdev(gaps) / len(gaps) ** 0.5
        print_row(name, f"{mean(counts):.3f}", f"{error:.3f}", sum(count > 6 for count in counts))
