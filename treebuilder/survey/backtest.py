"""Play real days, each with a tree that was made only from the days before it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import stdev
from typing import Unpack

from treebuilder.jobs.build import build_tree, with_cover
from treebuilder.jobs.plans import Plan, flat_words, read_trunk
from treebuilder.jobs.progress import Watcher, watched
from treebuilder.model.arguments import check_range
from treebuilder.model.errors import InputError
from treebuilder.model.game import Game
from treebuilder.model.progress import Progress
from treebuilder.model.spelling import quoted
from treebuilder.model.tree import Node, stats_of
from treebuilder.reading.history import read_history
from treebuilder.words.days import days_to_replay
from treebuilder.words.games import GameOptions, load_game, with_other_answers
from treebuilder.words.lists import DAILY, DAILY_GUESSES, bundled, bundled_name, daily_odds

MOST_DAYS = 100_000


@dataclass(frozen=True)
class Played:
    date: date
    answer: str
    guesses: int | None  # None if the tree cannot reach it


@dataclass(frozen=True)
class Backtest:
    days: int
    average: float
    standard_error: float
    histogram: Mapping[int, int]
    lost: int  # days that passed the limit
    games: tuple[Played, ...]


def backtest(
    *roots: str | Iterable[str],
    from_: date | str | None = None,
    to: date | str | None = None,
    every: int = 30,
    jobs: int | None = None,
    progress: Watcher = False,
    **options: Unpack[GameOptions],
) -> Backtest:
    """Play the days of `history`. With other answers than `daily`, one tree plays them all."""
    check_range("--every", every, 1, MOST_DAYS)
    if (history := options.get("history")) is None:
        raise InputError("backtest needs --history, a file of past puzzles.")
    name = bundled_name(options.get("words") or "daily")
    learns = name in DAILY and options.get("answers") is None and options.get("weights") is None
    options = {**options, "history": None, "words": name}
    game, game_with = load_game(options), with_other_answers(options)
    opening, odds = read_trunk(game, flat_words(roots))[0], daily_odds(None)
    days = days_to_replay(read_history(history, bundled(DAILY_GUESSES, "guesses")))
    first, last = _as_date("--from", from_) or days[0][0], _as_date("--to", to) or days[-1][0]
    chosen = [each for each in days if first <= each[0] <= last]
    if not chosen:
        raise InputError(
            f"The history runs from {days[0][0]} to {days[-1][0]}, and has no day from {first} to "
            f"{last}."
        )
    games: list[Played] = []
    with watched(progress, game) as record:
        record.begin("Playing real days", len(chosen))
        for period, its_days in groupby(
            chosen, lambda each: (each[0] - first).days // every * learns
        ):
            if learns:
                start, learnt = first + timedelta(period * every), odds.last_day
                odds.learn_all(each for each in days if learnt < each[0] < start)
                game = game_with(odds.answers("the earlier days"))
            games += _play(game, opening, list(its_days), jobs)
            record.done = len(games)
    return _summary(games, game.rules.max_guesses)


def _as_date(name: str, day: date | str | None) -> date | None:
    try:
        return None if day is None else date.fromisoformat(str(day)[:10])
    except ValueError:
        raise InputError(f"{name} takes a date such as 2026-08-21, not {quoted(day)}.") from None


def _play(
    game: Game, opening: tuple[str, ...], days: list[tuple[date, str]], jobs: int | None
) -> list[Played]:
    # Where no tree is sure to win, as in hard mode, a player still plays.
    plan = Plan(tuple(map(game.guess, opening)), minimize="losses", jobs=jobs)
    tree = build_tree(game, plan, Progress())
    if any(word not in game.answers for _, word in days):  # a cover changes no listed answer's game
        tree = with_cover(tree, game)
    return [Played(day, word, _guesses(tree.root, word, game)) for day, word in days]


def _guesses(root: Node, answer: str, game: Game) -> int | None:
    node: Node | None = root
    count = 1
    while node and game.rules.tiles(node.guess) != game.rules.tiles(answer):
        node, count = node.next.get(game.rules.score(node.guess, answer)), count + 1
    return count if node else None


def _summary(games: list[Played], limit: int) -> Backtest:
    counts = [each.guesses or limit + 1 for each in games]
    stats, error = stats_of(counts), stdev(counts) / len(counts) ** 0.5 if len(counts) > 1 else 0
    lost = sum(count > limit for count in counts)
    return Backtest(len(games), stats.average, round(error, 4), stats.histogram, lost, tuple(games))
