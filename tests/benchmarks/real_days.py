"""How a short sheet does on real days, for players who do not know its list."""

import random
from datetime import date, timedelta
from itertools import groupby
from statistics import mean

import treebuilder
from tests.benchmarks.processes import print_heading, print_row
from treebuilder.model.rules import Rules
from treebuilder.words.days import bundled_days
from treebuilder.words.english import FAMILIAR_SIZE, usage
from treebuilder.words.lists import bundled

FIRST, LAST, EVERY = date(2025, 1, 1), date(2026, 9, 25), 30
LISTS = ("nyt", "daily")
GAMES_PER_DAY = 20
RULES = Rules(5)
SHEETS = {
    "330 rows": {"root": "serai", "rows": 330},
    "120 rows": {"root": "serai", "rows": 120},
    "hard mode": {"root": "crane", "rows": 330, "hard": True},
}
PLAYERS = {
    "any listed answer": lambda word, listed: word in listed,
    "any common word, plurals too": lambda word, _: usage(word).size <= FAMILIAR_SIZE,
    "any common word but -S and -ED forms": lambda word, _: (
        usage(word).size <= FAMILIAR_SIZE and usage(word).kind == "plain"
    ),
}


def along_the_rows(node, answer):
    turns = []
    while node and not node.any and (not turns or turns[-1][0] != answer):
        turns.append((node.guess, RULES.score(node.guess, answer)))
        node = node.next.get(turns[-1][1])
    return turns


def unaided(words, answer, prefers, rng):
    """Count the guesses of a player who turns to other words only when no preferred one fits."""
    count = 0
    while answer in words:
        guess = rng.choice([word for word in words if prefers(word)] or words)
        words = [
            w for w in RULES.fitting(words, [(guess, RULES.score(guess, answer))]) if w != guess
        ]
        count += 1
    return count


def sheet_games(root, **options):
    rng, allowed = random.Random(0), bundled("nyt-2026-08", "guesses").words
    games = {name: [] for name in PLAYERS}
    chosen = [each for each in bundled_days() if FIRST <= each[0] <= LAST]
    for period, its_days in groupby(chosen, lambda each: (each[0] - FIRST).days // EVERY):
        start = FIRST + timedelta(period * EVERY)
        tree = treebuilder.build(root, sheet=True, cover=False, date=start, **options)
        listed = set(tree.answers())
        for _, answer in its_days:
            turns = along_the_rows(tree.root, answer)
            words = [] if turns[-1][0] == answer else RULES.fitting(allowed, turns)
            for name, rule in PLAYERS.items():
                prefers = {word for word in words if rule(word, listed)}.__contains__
                games[name] += (
                    len(turns) + unaided(words, answer, prefers, rng) for _ in range(GAMES_PER_DAY)
                )
    return games


def days_tier():
    print_heading("Tree", "Average", "Standard error", "Lost")
    trees = [(root, words, False) for root in ("serai", "salet", "tarse") for words in LISTS]
    for root, words, familiar in [*trees, ("serai", "daily", True)]:
        game = {"words": words, "familiar": familiar}
        days = treebuilder.backtest(root, from_=FIRST, to=LAST, **game)
        name = f"{root.upper()}, `{words}`{', `--familiar`' * familiar}"
        print_row(name, f"{days.average:.3f}", f"{days.standard_error:.3f}", days.lost)
    print_heading("Sheet", "Where there is no row, the player picks", "Average", "Lost")
    for sheet, options in SHEETS.items():
        for name, counts in sheet_games(**options).items():
            print_row(sheet, name, f"{mean(counts):.3f}", f"{mean(n > 6 for n in counts):.2%}")
