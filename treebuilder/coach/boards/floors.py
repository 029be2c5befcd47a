"""Floors on what each guess wastes, so that the exact search has to try only a few."""

import itertools
import math

import numpy as np

from treebuilder.coach.boards.positions import Pile, Position, Table, mass_of, words_in

# Chances are whole numbers, rounded down: a floor stays one, and sums do not depend on their order.
SURE = 1 << 14
WHOLE = SURE << 32


def distinct_probes(table: Table, position: Position, probes: np.ndarray) -> np.ndarray:
    """Return the first of the probes for each way in which they split the piles."""
    # A split's number has a digit for each word: the place of the first word in its group.
    if math.prod([math.factorial(len(pile.words)) for pile in position]) * len(probes) >= 1 << 63:
        return probes  # too many digits, and few probes are alike
    keys, unit = np.arange(len(probes)), len(probes)
    for pile in position:
        for place, heads in enumerate(_heads(_mates(table, pile, probes))[1:], 2):
            keys, unit = keys + heads * np.int64(unit), unit * place
    keys.sort()
    splits = keys // max(len(probes), 1)
    firsts = (keys - splits * len(probes))[np.diff(splits, prepend=-1) > 0]
    return np.take(probes, np.sort(firsts))


def waste_floors(table: Table, position: Position, guesses: np.ndarray) -> np.ndarray:
    """Return floors on three chances for each guess, in parts of `WHOLE`.

    They are that it is wasted, that a later guess is, and that both are. `guesses` must start with
    the candidates, in the position's order.
    """
    words = np.array(words_in(position))
    chances, boards = _combinations(table, position)
    mates = [_mates(table, pile, guesses) for pile in position]
    doubts = np.concatenate([_doubts(table, *each) for each in zip(position, mates, strict=True)])
    # A twin has no rivals below: the combinations do not say which twin has which word.
    rivals = np.concatenate(
        [_heavier(each) * (pile.boards == 1) for pile, each in zip(position, mates, strict=True)]
    )
    solves = words[:, None] == guesses

    # From here on there is a line for each combination, and a column for each guess.
    shape = len(chances), len(guesses)
    wasted, confused = np.ones(shape, bool), np.zeros(shape, bool)
    least, most = np.full(shape, SURE * (len(boards) > 1), np.int16), np.zeros(shape, np.int16)
    for number, board in enumerate(boards):
        doubt, solved = doubts[board], solves[board]
        wasted &= ~solved
        # 1. The next guess can do no better than the likeliest word of any unsolved board.
        least = np.minimum(least, doubt + solved * np.int16(SURE)) if len(boards) > 1 else doubt
        # 2. Even if all the other answers are played, they cannot tell some of this board's words
        # apart. At most one of those, at best the heaviest, is found without waste.
        others = boards[np.arange(len(boards)) != number]
        alike = np.bitwise_and.reduce(rivals[board, others], axis=0)
        is_hardest = doubt > most
        confused = is_hardest & (rivals[board] & alike[:, None] > 0) | ~is_hardest & confused
        most = np.maximum(most, doubt)
    # Each outcome takes one floor: the first, or if that is zero, the second on its hardest board.
    later = least + (confused & (least == 0)) * np.int16(SURE)
    parts = (wasted * np.int16(SURE), later, wasted * later)
    return np.array([np.einsum("c,cg->g", chances, part) for part in parts])


def _combinations(table: Table, position: Position) -> tuple[np.ndarray, np.ndarray]:
    """Return each combination's chance, and for each board, its word's place among the words."""
    words, mass = words_in(position), mass_of(position)
    choices = [itertools.combinations(map(words.index, p.words), p.boards) for p in position]
    places = [sum(each, ()) for each in itertools.product(*choices)]
    masses = (math.prod([table.weights[words[place]] for place in each]) for each in places)
    return np.array([each * WHOLE // SURE // mass for each in masses]), np.array(places).T


def _mates(table: Table, pile: Pile, guesses: np.ndarray) -> np.ndarray:
    """For each word and guess: a bit for each word, up to itself, that gets the same feedback."""
    codes = table.codes[pile.words, :].take(guesses, axis=1)
    mates = np.zeros(codes.shape, np.min_scalar_type(1 << len(codes) - 1))
    for place, line in enumerate(codes):
        mates[place:] |= (codes[place:] == line) * mates.dtype.type(1 << place)
    return mates


def _heads(mates: np.ndarray) -> np.ndarray:
    lowest_bits: np.ndarray = np.bitwise_count(~mates & (mates - 1))
    return lowest_bits


def _heavier(mates: np.ndarray) -> np.ndarray:
    heavier: np.ndarray = mates ^ (1 << np.arange(len(mates))).astype(mates.dtype)[:, None]
    return heavier


def _doubts(table: Table, pile: Pile, mates: np.ndarray) -> np.ndarray:
    """For each word and guess: a floor on the chance that a word of its group solves no board.

    No board has the group's heaviest word with more than that word's share of the group.
    """
    weights = np.array([table.weights[word] for word in pile.words])
    heads = _heads(mates)
    cells = heads + len(weights) * np.arange(mates.shape[1])
    groups = np.bincount(cells.ravel(), weights.repeat(mates.shape[1]))[cells]
    doubts: np.ndarray = np.maximum(groups - pile.boards * weights[heads], 0) * SURE / groups
    return doubts.astype(np.int16)
