"""Small random games, for comparing the search with the oracle."""

import random
from dataclasses import replace
from typing import NamedTuple

import pytest
from hypothesis import strategies as st

from tests.oracle import Oracle
from treebuilder.words.games import load_game


class SmallGame(NamedTuple):
    answers: list
    guesses: list
    mode: str
    limit: int
    root: str
    weights: dict | None = None
    common: frozenset | None = None  # stands in for the familiar words

    def load(self, **more):
        game = load_game(self.options() | more)
        common = game.guesses.words if self.common is None else {*self.common, *self.answers}
        return replace(game, unplayable=frozenset(game.guesses.words).difference(common))

    def options(self):
        lists = {"answers": self.answers, "guesses": self.guesses, "weights": self.weights}
        return {**lists, "mode": self.mode, "max_guesses": self.limit}

    def oracle(self, forgiving=False):
        playable = None if self.common is None else {*self.common, *self.answers}.__contains__
        return Oracle(self.answers, self.guesses, self.mode, self.weights, playable, forgiving)

    def weighted(self, seed):
        """Return the game with no weights, many ties, one dominant word or a wide range."""
        rng = random.Random(seed)
        kind = rng.choice([None, None, [1, 1, 2, 3], [1], [1, 7, 30, 1000, 10**6], range(1, 100)])
        if kind is None:
            return self
        weights = {word: rng.choice(kind) for word in self.answers}
        weights[rng.choice(self.answers)] *= 500 if kind == [1] else 1
        return self._replace(weights=weights)


def random_words(rng, count, length, alphabet):
    return sorted({"".join(rng.choices(alphabet, k=length)) for _ in range(count)})


def random_game(seed, most_answers=16, most_guesses=12):
    """Words that vary in only a few places make deep trees, in which limits and modes matter."""
    rng = random.Random(seed)
    length = rng.choice([2, 3, 3, 4, 5, 5, 6, 7, 8, 9, 10])
    alphabet = "abcdefghijkl"[: rng.choice([3, 5, 8, 12, 12])]
    stems = rng.sample(random_words(rng, 20, length, alphabet), rng.choice([1, 1, 2]))
    places = rng.sample(range(length), rng.choice([1, 2, 2, min(length, 3)]))

    def kin():
        letters = list(rng.choice(stems))
        for place in rng.sample(places, rng.randint(1, len(places))):
            letters[place] = rng.choice(alphabet)
        return "".join(letters)

    answers = sorted({kin() for _ in range(rng.randint(1, most_answers))})
    guesses = random_words(rng, rng.randint(0, most_guesses), length, alphabet + "z" * length)
    guesses += [kin() for _ in range(rng.randint(0, 3))] + ["z" * length]
    root = rng.choice([guesses[-1], rng.choice(answers + guesses)])
    mode = rng.choice(["normal", "hard", "strict"])
    return SmallGame(answers, guesses, mode, rng.choice([2, 3, 4, 4, 5, 5, 6, 8]), root)


def small_games(**sizes):
    return st.integers(0, 2**32).map(lambda seed: random_game(seed, **sizes).weighted(seed))


def crowded_game(seed):
    """Many words that differ in two places, so that limits bite and hints narrow the guesses."""
    rng = random.Random(seed)
    length, alphabet = rng.choice([3, 4, 5]), "abcdefghijklmnop"[: rng.choice([8, 12, 16])]
    stem = "".join(rng.choices(alphabet, k=length - 2))
    second = alphabet[: rng.choice([2, 3, 5])]
    answers = {rng.choice(alphabet) + stem + rng.choice(second) for _ in range(rng.randint(10, 40))}
    answers |= set(random_words(rng, rng.choice([0, 5, 15]), length, alphabet))
    guesses = [*random_words(rng, rng.choice([8, 25, 90]), length, alphabet), "z" * length]
    mode = rng.choice(["normal", "hard", "hard", "strict"])
    return SmallGame(sorted(answers), guesses, mode, 8, guesses[-1])


def dense_game(seed):
    """Many short words, so that first words tie, and the aims and the limits pick other ones."""
    rng = random.Random(seed)
    alphabet = "abcdefgh"
    answers = random_words(rng, rng.choice([16, 40, 46, 46]), 2, alphabet)
    guesses = answers[:1] + random_words(rng, rng.choice([0, 0, 4]), 2, alphabet)
    mode = rng.choice(["normal"] * 4 + ["hard", "strict"])
    return SmallGame(answers, guesses, mode, rng.choice([4, 5, 6, 6]), rng.choice(answers))


def batches(start, end, size, quick):
    """Return each batch of seeds as its first and its size. All but the quick are exhaustive."""
    return [
        pytest.param(first, size, marks=() if first in quick else pytest.mark.exhaustive)
        for first in range(start, end, size)
    ]
