"""The unsolved boards, and what a guess can make of them. A word is an index in `Engine.words`."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from treebuilder.solve import positions
from treebuilder.solve.engine import Engine
from treebuilder.solve.metrics import measure_splits

PILES_KEPT = 1 << 14
MEASURES_KEPT = 512  # each has eight bytes for every guess


class Pile(NamedTuple):
    """Boards that have had the same feedback, and their candidates. Two piles share no word.

    A *combination* gives each board a different word, in no order. Its *mass* is the product of
    their weights, which is in proportion to its chance.
    """

    words: tuple[int, ...]  # ascending, so the heaviest is first
    boards: int
    mass: int  # of all its combinations


Position = tuple[Pile, ...]  # sorted


def unsolved(position: Position) -> int:
    return sum(pile.boards for pile in position)


def words_in(position: Position) -> list[int]:
    return [word for pile in position for word in pile.words]


def mass_of(position: Position) -> int:
    return math.prod([pile.mass for pile in position])


def combinations_in(position: Position) -> int:
    return math.prod([math.comb(len(pile.words), pile.boards) for pile in position])


def known_word(position: Position) -> int | None:
    """Return a word that is sure to be an answer. No guess is better.

    Every game has to play it some time. Playing it first tells more sooner, and lengthens none.
    """
    return next((pile.words[0] for pile in position if len(pile.words) == pile.boards), None)


def alone(words: tuple[int, ...], guesses_left: int) -> positions.Position:
    """Return one board as the engine takes it. A turn keeps it to the playable guesses."""
    return positions.Position(np.array(words, np.int32), guesses_left, played=(0, 0))


class Table:
    """The feedback table, read for several boards."""

    def __init__(self, engine: Engine, probes: Iterable[str]) -> None:
        """`probes` are the guesses that may be chosen besides the candidates. Ties go by order."""
        self.engine, self.codes, self.weights = engine, engine.table, engine.weights
        self.probes = np.array([engine.index[word] for word in probes], int)
        # Its own search may probe with any of its answers, even those of a widened board.
        self.suits_engine = bool(np.isin(range(len(self.weights)), self.probes).all())
        # No cache refers to `self`, so that a table is freed as soon as it is dropped.
        self.pile = lru_cache(PILES_KEPT)(partial(_pile, self.weights))
        self.measures = lru_cache(MEASURES_KEPT)(partial(_measures, engine))
        self._parts = lru_cache(PILES_KEPT)(partial(_parts, self.codes, self.pile))

    def position(self, boards: Iterable[tuple[str, ...]]) -> Position:
        """Return the position in which the unsolved boards have these candidates."""
        index = self.engine.index.__getitem__
        counts = Counter(boards).items()
        return tuple(sorted(self.pile(tuple(sorted(map(index, w))), n) for w, n in counts))

    def outcomes(self, position: Position, guess: int) -> Iterator[tuple[Position, bool]]:
        """Yield each position that may follow a guess, and whether the guess solved a board."""
        for parts in itertools.product(*[self._parts(pile, guess) for pile in position]):
            piles = sorted([pile for piles, _ in parts for pile in piles])
            yield tuple(piles), any(solved for _, solved in parts)


def _pile(weights: list[int], words: tuple[int, ...], boards: int) -> Pile:
    masses = [1] + [0] * boards  # for each number of boards, from the words so far
    for word in words:
        for count in range(boards, 0, -1):
            masses[count] += masses[count - 1] * weights[word]
    return Pile(words, boards, masses[boards])


def _measures(engine: Engine, words: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each guess: the bits that it tells of a board, and the chance to miss it next."""
    board = alone(words, len(words))
    _, heads, _, bits = measure_splits(engine, board, with_bits=True)
    return bits.astype(np.float32), (1 - heads / engine.weight(board)).astype(np.float32)


def _parts(
    codes: np.ndarray, new_pile: Callable[..., Pile], pile: Pile, guess: int
) -> list[tuple[list[Pile], bool]]:
    """List the ways to deal a pile's boards among the groups that a guess makes of it."""
    by_code: dict[int, tuple[int, ...]] = {}
    for word in pile.words:
        code = codes.item(word, guess)
        by_code[code] = (*by_code.get(code, ()), word)
    parts = []
    for dealt in _deals(list(by_code.values()), pile.boards):
        piles = [new_pile(words, boards) for words, boards in dealt if words != (guess,)]
        parts.append((piles, len(piles) < len(dealt)))
    return parts


def _deals(
    groups: list[tuple[int, ...]], boards: int
) -> Iterator[list[tuple[tuple[int, ...], int]]]:
    """Yield the groups that get boards, each with its number: never more than it has words."""
    if not boards:
        yield []
    elif boards <= sum(map(len, groups)):
        for place, group in enumerate(groups):
            for count in range(1, min(boards, len(group)) + 1):
                for rest in _deals(groups[place + 1 :], boards - count):
                    yield [(group, count), *rest]
