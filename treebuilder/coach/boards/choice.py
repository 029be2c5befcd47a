"""Which word to play: the exact search's if it finds one, and otherwise the best by a rule."""

import functools
from dataclasses import replace

import numpy as np

from treebuilder.coach.boards.ending import Endings, Plan
from treebuilder.coach.boards.positions import Position, Table, known_word, words_in
from treebuilder.model.game import Game
from treebuilder.model.word_list import WordList
from treebuilder.solve.engine import Engine
from treebuilder.words.everyday import oddness
from treebuilder.words.vocabulary import unsaid_in

# What the rule gives for a certainty, in bits: of solving a board now, and with the next guess.
SOLVING_NOW = 2
SOLVING_NEXT = 2
LAST_CHANCE = 1000  # of solving a board now, if the game is lost otherwise
NEARLY = 0.9


@functools.lru_cache(maxsize=2)
def endings_for(game: Game, answers: WordList, jobs: int | None) -> Endings:
    """Return a game's table for these answers. The advice does not depend on any but candidates."""
    unsaid = unsaid_in(game)
    probes = [word for word in game.guesses.words if game.is_playable(word) and word not in unsaid]
    return Endings(Table(Engine(replace(game, answers=answers), jobs), sorted(probes, key=oddness)))


def choose(endings: Endings, position: Position, spare: int) -> tuple[int, Plan | None]:
    """Return the guess, and the plan that it starts if every outcome was checked."""
    plan = endings.plan(position, spare)
    return plan.guess if plan else by_rule(endings.table, position, spare), plan


def by_rule(table: Table, position: Position, spare: int) -> int:
    if (known := known_word(position)) is not None:
        return known
    scores = np.zeros(len(table.engine.words), np.float32)
    all_missed = np.ones_like(scores)
    for pile in position:
        bits, missed = table.measures(pile.words)
        weights = np.array([table.weights[word] for word in pile.words])
        solving = np.minimum(pile.boards * weights / weights.sum(), 1)
        if solving[0] > NEARLY:
            return pile.words[0]
        scores += pile.boards * bits
        scores[list(pile.words)] += (SOLVING_NOW if spare else LAST_CHANCE) * solving
        all_missed *= missed**pile.boards
    guesses = np.concatenate([words_in(position), table.probes])
    return int(guesses[(scores - SOLVING_NEXT * all_missed)[guesses].argmax()])
