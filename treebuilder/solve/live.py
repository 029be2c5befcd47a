"""Solve one position of a game in progress, within a player's patience."""

from dataclasses import replace

from treebuilder.model.advice import Advice
from treebuilder.model.choices import Metric
from treebuilder.model.errors import NoTreeError, OutOfTimeError
from treebuilder.model.feedback import Turns
from treebuilder.model.game import DEFAULT_ROOT, Game
from treebuilder.model.progress import Progress
from treebuilder.model.word_list import WordList
from treebuilder.solve.engine import Engine
from treebuilder.solve.metrics import greedy_guess
from treebuilder.solve.optimal import solve_opening

PATIENCE_SECONDS = 1.0


def advise(game: Game, history: Turns, candidates: list[str]) -> Advice:
    guesses = game.guesses.including(WordList.of((word for word, _ in history), "the game"))
    game = replace(game, answers=WordList.of(candidates, "the candidates"), guesses=guesses)
    with Engine(game) as engine:
        position = engine.after(history)
        opening = [] if history else [_first_word(engine)]
        try:
            with engine.threads.time_limit(PATIENCE_SECONDS):
                root = solve_opening(engine, position, opening, Progress(), anytime=True).root
            return Advice(root.guess, root)
        except (NoTreeError, OutOfTimeError) as error:
            hopeless = isinstance(error, NoTreeError)
        if opening:
            return Advice(engine.words[opening[0]])
        # On the last turn only a candidate can win. Before it, each group is a chance to.
        metric: Metric = "letter-frequency" if position.left == 1 else "mean-partition"
        lane = engine.threads.run(lambda: greedy_guess(engine, position, metric))
        return Advice(engine.words[lane], hopeless=hopeless)


def _first_word(engine: Engine) -> int:
    if DEFAULT_ROOT in engine.game.guesses:
        return engine.lanes[DEFAULT_ROOT]
    return engine.threads.run(lambda: greedy_guess(engine, engine.start(), "mean-partition"))
