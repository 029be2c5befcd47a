"""Each vector kernel against a scalar twin, at sizes off the block width."""

import random
from collections import Counter

import numpy as np
import pytest

from tests import oracle
from tests.games import random_words
from treebuilder.solve.engine import Engine
from treebuilder.words.games import load_game

# Rows on both sides of each change of method, and above what a byte can count.
SHAPES = [(1, 0), (2, 61), (3, 62), (7, 120), (33, 97), (96, 40), (98, 3), (163, 30), (330, 70)]


def make_engine(length, rows, others, mode="normal", alphabet="abcdefgh"):
    rng = random.Random(f"{length} {rows} {others}")
    words = random_words(rng, 3 * (rows + others), length, alphabet)
    rng.shuffle(words)
    return Engine(
        load_game({"answers": words[:rows], "guesses": words[: rows + others], "mode": mode})
    )


def sizes(guess, candidates):
    return Counter(oracle.feedback(guess, answer) for answer in candidates).values()


@pytest.mark.parametrize("length", range(2, 11))
def test_the_table_matches_the_scalar_scorer(length):
    with make_engine(length, 37, 40, alphabet="abcd") as engine:
        for lane, guess in enumerate(engine.words):
            groups = engine.split(engine.start(), lane)
            found = {
                tiles: [engine.words[row] for row in at.members] for tiles, at in groups.items()
            }
            assert found == oracle.split(guess, engine.game.answers.words)


@pytest.mark.parametrize("length", [5, 8])
@pytest.mark.parametrize(("rows", "others"), SHAPES)
def test_the_sweep_counts_groups(length, rows, others):
    with make_engine(length, rows, others) as engine:
        answers = engine.game.answers.words
        true = np.array([len(sizes(word, answers)) + (word in answers) for word in engine.words])
        assert (engine.scores(engine.start()) == true).all()
        need = int(np.median(true)) + 1
        found = engine.scores(engine.start(), need)
        assert (np.where(true >= need, found == true, found < need)).all()


@pytest.mark.parametrize("length", [5, 6])
@pytest.mark.parametrize(("rows", "others"), SHAPES[::2])
def test_weighing_sums_over_the_groups(length, rows, others):
    with make_engine(length, rows, others) as engine:
        sums, largest = engine.weigh_groups(engine.start(), np.arange(rows + 1) ** 3)
        groups = [sizes(word, engine.game.answers.words) for word in engine.words]
        assert sums.tolist() == [sum(size**3 for size in each) for each in groups]
        assert largest.tolist() == [max(each) for each in groups]


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("length", [2, 4, 5, 7])
def test_the_legal_guesses_are_those_of_the_rules(mode, length):
    rng = random.Random(length)
    with make_engine(length, 20, 110, mode, "abcd") as engine:
        for answer in engine.game.answers.words:
            played = rng.sample(
                [word for word in engine.words if word != answer], rng.randint(1, 2)
            )
            history = [(guess, oracle.feedback(guess, answer)) for guess in played]
            legal = [all(oracle.is_legal(w, mode, *turn) for turn in history) for w in engine.words]
            assert (engine.scores(engine.after(history)) > 0).tolist() == legal
            assert [engine.game.rules.allows(word, history) for word in engine.words] == legal


def test_more_letters_than_a_byte_holds():
    alphabet = [chr(0x4E00 + index) for index in range(400)]
    with make_engine(3, 150, 150, alphabet=alphabet) as engine:
        answers = engine.game.answers.words
        true = [len(sizes(word, answers)) + (word in answers) for word in engine.words]
        assert engine.scores(engine.start()).tolist() == true
