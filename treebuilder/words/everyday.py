"""The words that everybody knows.

SCOWL's size alone is a poor test: it lists NUDER and COYER beside CHORD. So above its commonest
sizes, a word counts only if the real game has thought it fit to be an answer.
"""

import functools
from collections.abc import Iterable, Sequence

from treebuilder.model.game import Game
from treebuilder.words.days import bundled_days
from treebuilder.words.english import UNLISTED, unprintable, usage
from treebuilder.words.lists import bundled

EVERYDAY_SIZE = 20
EVERYDAY, RARE, COARSE = range(3)  # how fit a word is for a sheet's row, as the kernels number it


@functools.cache
def _real_answers() -> frozenset[str]:
    return frozenset(bundled("original", "answers").words) | {word for _, word in bundled_days()}


def everyday_among(words: Iterable[str]) -> frozenset[str]:
    """Return those of the words that are both well known and fit to print."""
    return frozenset(word for word in words if is_everyday(word))


def is_everyday(word: str) -> bool:
    return oddness(word) <= UNLISTED


def oddness(word: str) -> int:
    """Rank from the commonest: everyday words by size, then the others, and coarse ones last."""
    size = usage(word).size
    is_known = size <= EVERYDAY_SIZE or word in _real_answers()
    return size + UNLISTED * (2 if word in unprintable() else not is_known)


def is_english(answers: Sequence[str]) -> bool:
    """Say whether SCOWL lists most of them. It has a quarter of a German list's words."""
    return 2 * sum(usage(word).size < UNLISTED for word in answers) > len(answers)


def rare_among(words: Sequence[str], answers: Sequence[str]) -> list[str]:
    """Return the words that a familiar sheet for these answers does without, if it can."""
    everyday = everyday_among(words)
    if not is_english(answers):
        everyday = everyday.union(answers) - unprintable()
    return [word for word in words if word not in everyday]


def print_ratings(game: Game) -> dict[str, int]:
    """Rate the guesses that are not EVERYDAY. Without `--familiar`, any word will do."""
    others = rare_among(game.guesses.words, game.answers.words) if game.vocabulary.familiar else []
    return {word: COARSE if word in unprintable() else RARE for word in others}
