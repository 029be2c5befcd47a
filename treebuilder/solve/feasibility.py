"""Is there any tree within the limit?"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from treebuilder.solve.engine import MAX_WIDTH, Engine, Position

WIDTHS = (1, 2, 4, 8, 16, 32, 64, 128, 256, MAX_WIDTH, 0)
DOUBTING_WIDTH = 8  # after failing this wide, look for a quick proof that no tree exists


def first_guesses(engine: Engine, position: Position) -> Iterator[tuple[Position, int]]:
    """Yield ever wider searches that found a tree, each with its guess. Nothing, if none exists."""
    # A narrow search gives up on a poor guess long before it could disprove it.
    for width in WIDTHS:
        search = replace(position, width=width, hasty=True)
        lane = engine.best_guess(search)
        if lane is not None:
            yield search, lane
        elif width == DOUBTING_WIDTH and _has_hopeless_core(engine, position):
            return


def has_tree(engine: Engine, position: Position) -> bool:
    return any(first_guesses(engine, position))


def _has_hopeless_core(engine: Engine, position: Position) -> bool:
    """Say whether the most words that differ in just two places, as ?A?ED do, have no tree.

    A tree for all the candidates would be one for them too, and they are quicker to refute.
    """
    kin = defaultdict(list)
    for row in position.members.tolist():
        word = engine.words[row]
        for i, j in combinations(range(len(word)), 2):
            kin[i, j, word[:i] + word[i + 1 : j] + word[j + 1 :]].append(row)
    core = np.array(max(kin.values(), key=len), np.int32)
    return engine.best_guess(replace(position, members=core, hasty=True)) is None
