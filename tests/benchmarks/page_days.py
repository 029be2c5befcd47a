"""How the page's advice does on real days as its odds age, with and without what it learns."""

from datetime import timedelta
from statistics import mean, stdev

import treebuilder
from tests.benchmarks.processes import print_heading, print_row
from tests.web.conftest import run_in_node
from treebuilder.words.days import bundled_days

DAYS, EVERY, YEAR = 360, 30, timedelta(365)
PLAY = """
const counts = [];
for (const [answer, used] of given) {
  markUsed(used);
  const player = { opener: ROOT.guess, mode: DATA.mode, banned: [], used };
  counts.push((await followAdvice(answer, player, { advise, expectedAfter })).length);
}
return counts;"""


def tree_before(day):
    return treebuilder.build("serai", familiar=True, cover=False, date=day)


def period_games(days, period):
    """Return the guesses of each kind of player on these days."""
    start = period[0][0]
    fresh, old = tree_before(start), tree_before(start - YEAR)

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


def page_tier():
    days = bundled_days()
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
