from math import inf

from tests.games import dense_game
from treebuilder.model.progress import Progress
from treebuilder.solve.engine import Engine
from treebuilder.solve.knots import all_fail_within_four


def test_knots_defeat_only_the_words_that_brute_force_does():
    verdicts = []
    for seed in range(24):
        game = dense_game(seed).weighted(seed) if seed % 2 else dense_game(seed)
        brute = game.oracle()
        hopeless = [word for word in brute.guesses if brute.total([word], 4) == inf]
        hopeful = [word for word in brute.guesses if word not in hopeless]
        with Engine(game.load(), 1) as engine:
            if game.mode == "normal":  # in the others, a word may also fail by the rules
                assert all_fail_within_four(engine, hopeless, Progress()), seed
            for word in hopeful[:3]:
                assert not all_fail_within_four(engine, [*hopeless, word], Progress()), seed
        verdicts.append(bool(hopeless and hopeful and game.mode == "normal"))
    assert sum(verdicts) >= 3
