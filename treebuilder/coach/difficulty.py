"""How many guesses the player of `words/player.py` needs for each answer, by simulation.

One simulated player meets every answer at once. Answers that have given the same feedback so far
form a group, and get the same next guess. So a turn is a few passes over one array of words.
"""

from dataclasses import replace

import numpy as np

from treebuilder.formats.spreadsheets import csv_text, games_in
from treebuilder.formats.view import View
from treebuilder.model.game import Game
from treebuilder.model.tree import answers_of
from treebuilder.words.games import load_game
from treebuilder.words.player import BLANK_APPEAL, appeals

PLAYERS = 600  # a rating's standard error is then about 0.05
_FEWEST_PLAYERS = 100
_MOST_GAMES = 10_000_000  # a very long list gets fewer players
_USUAL_LIMIT = 6


def write_difficulty(view: View) -> str:
    # Whatever the branch, players start from the first turn, so all the tree's answers count.
    tree, whole = (each.whole_tree("difficulty") for each in (view, replace(view, turns=())))
    players = players_guesses(
        replace(load_game({}, whole), answers=answers_of(whole.root, "the tree"))
    )
    is_weighted = tree.weighted_total is not None
    lines: list[list[str | float]] = [
        ["answer", "guesses", "game", *(["weight"] if is_weighted else []), "players"]
    ]
    for words, node in games_in(tree):
        weight = [node.weight or 1] if is_weighted else []
        lines.append(
            [node.guess, len(words), " ".join(words), *weight, round(players[node.guess], 2)]
        )
    text = csv_text(lines)
    return text if text.isascii() else "\N{BOM}" + text  # or Excel would not take it for UTF-8


def players_guesses(game: Game, seed: int = 0) -> dict[str, float]:
    """Return each answer's mean guesses. A loss counts as one more than the limit."""
    appeal_of = appeals(game)
    spellings = [[*map(ord, game.rules.tiles(word))] for word in appeal_of]
    simulation = _Simulation(np.array(spellings).T, np.array([*appeal_of.values()]), seed)
    limit = max(game.rules.max_guesses, _USUAL_LIMIT)
    players = max(min(PLAYERS, _MOST_GAMES // len(appeal_of)), _FEWEST_PLAYERS)
    totals = np.zeros(len(appeal_of))
    for _ in range(players):
        totals += simulation.play(limit)
    means = dict(zip(appeal_of, (totals / players).tolist(), strict=True))
    return {answer: means[answer] for answer in game.answers.words}


class _Simulation:
    def __init__(self, letters: np.ndarray, appeal: np.ndarray, seed: int) -> None:
        self._letters = np.ascontiguousarray(letters, np.min_scalar_type(letters.max()))
        self._appeal, self._running_appeal = appeal, np.cumsum(appeal)
        self._random = np.random.default_rng(seed)

    def play(self, limit: int) -> np.ndarray:
        """Return the guesses that one player needs for each word."""
        unsolved = np.arange(len(self._appeal))
        needed, groups = np.full_like(unsolved, limit + 1), np.zeros_like(unsolved)
        for turn in range(1, limit + 1):
            guesses = self._choose(unsolved, groups, may_draw_blank=turn < limit)[groups]
            goes_on = guesses != unsolved
            needed[unsolved[~goes_on]] = turn
            unsolved, guesses, groups = unsolved[goes_on], guesses[goes_on], groups[goes_on]
            if not len(unsolved):
                break
            codes = feedback_codes(*(self._letters.take(each, 1) for each in (guesses, unsolved)))
            _, groups = np.unique(groups * 3 ** len(self._letters) + codes, return_inverse=True)
        return needed

    def _choose(self, words: np.ndarray, groups: np.ndarray, may_draw_blank: bool) -> np.ndarray:
        """Return a guess for each group.

        Each word takes a random time to come to mind, and so does the blank. With exponential
        times, the chance of being first is in proportion to the appeal.
        """
        count, random = groups.max() + 1, self._random
        times = random.exponential(size=len(words)) / self._appeal[words]
        first = (
            random.exponential(1 / BLANK_APPEAL, count)
            if may_draw_blank
            else np.full(count, np.inf)
        )
        np.minimum.at(first, groups, times)
        is_first = times == first[groups]
        guesses = np.full(count, -1)
        guesses[groups[is_first]] = words[is_first]
        is_blank = guesses < 0
        draws = random.uniform(0, self._running_appeal[-1], is_blank.sum())
        guesses[is_blank] = np.searchsorted(self._running_appeal, draws)
        return guesses


def feedback_codes(guesses: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """Score each column of letters against the same column of the other array.

    The search's table would do, but it needs the compiler, and limits the size of the list.
    """
    missed = guesses != answers
    codes = np.zeros(guesses.shape[1], np.int64)
    for place, letter in enumerate(guesses):
        spare = ((answers == letter) & missed).sum(0, np.int8)
        taken = ((guesses[:place] == letter) & missed[:place]).sum(0, np.int8)
        codes = 3 * codes + np.where(missed[place], spare > taken, 2)
    return codes
