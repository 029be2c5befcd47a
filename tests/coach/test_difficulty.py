"""The simulated players, against exact sums over the same model."""

import functools
import random

import numpy as np
import pytest

from tests import oracle
from tests.games import random_words
from treebuilder.coach.difficulty import feedback_codes, players_guesses
from treebuilder.model.feedback import to_code
from treebuilder.words.games import load_game
from treebuilder.words.player import BLANK_APPEAL, appeals


@pytest.mark.parametrize("length", [2, 5, 10])
def test_its_feedback_is_the_oracles(length):
    rng = random.Random(length)
    pairs = [["".join(rng.choices("abc", k=length)) for _ in "12"] for _ in range(500)]
    columns = (np.array([[*map(ord, pair[side])] for pair in pairs]).T for side in (0, 1))
    assert feedback_codes(*columns).tolist() == [to_code(oracle.feedback(*each)) for each in pairs]


def test_the_ratings_are_the_models_expectations():
    game = load_game({"answers": random_words(random.Random(3), 14, 3, "αβγδεζ")})
    appeal = appeals(game)

    @functools.cache
    def expected(answer, fitting, turn):
        if turn > 6:
            return 7
        blank, mean = BLANK_APPEAL if turn < 6 else 0, 0
        for guess, own in appeal.items():
            share = own * (guess in fitting) + blank * own / sum(appeal.values())
            seen = oracle.feedback(guess, answer)
            left = tuple(word for word in fitting if oracle.feedback(guess, word) == seen)
            mean += share * (turn if guess == answer else expected(answer, left, turn + 1))
        return mean / (blank + sum(appeal[word] for word in fitting))

    exact = {answer: expected(answer, game.answers.words, 1) for answer in appeal}
    assert players_guesses(game) == pytest.approx(exact, abs=0.15)
    assert players_guesses(game) == players_guesses(game) != players_guesses(game, seed=1)


def test_common_words_and_usual_spellings_come_to_mind_first():
    appeal = appeals(load_game({}))
    assert appeal["plant"] > appeal["plait"] > appeal["khaki"] > appeal["jazzy"]
    assert "kazoo" in appeal and not {"serai", "cakes", "bitch"} & appeal.keys()


def test_a_list_of_one_word_takes_one_guess():
    assert players_guesses(load_game({"answers": ["aaa"]})) == {"aaa": 1}
