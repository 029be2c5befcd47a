"""Turn anyone's strategy into a tree."""

from collections.abc import Callable
from typing import Unpack

from treebuilder.jobs.build import lists_of
from treebuilder.jobs.progress import Watcher, watched
from treebuilder.jobs.trees import Tree
from treebuilder.model.errors import InputError, naming
from treebuilder.model.feedback import Turns
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.spelling import display, quoted
from treebuilder.model.tree import Node, Provenance, answer_stats
from treebuilder.words.games import GameOptions, load_game

ROWS_IN_MESSAGE = 6


def trace(
    function: Callable[[list[tuple[str, str]]], str],
    *,
    progress: Watcher = False,
    **options: Unpack[GameOptions],
) -> Tree:
    """Return the tree that a function plays. It gets the (word, feedback) rows, and gives a word.

    The tree may overrun the limit: `verify` says where.
    """
    if not callable(function):
        raise InputError(
            f"trace takes a function from the rows to a guess, not {quoted(function)}."
        )
    game = load_game(options)
    weight_of = game.answers.weight_of if game.answers.weights else {}

    def grow(turns: Turns, answers: list[str]) -> Node:
        reply = function(list(turns))
        with naming(f"The strategy's guess {len(turns) + 1}{_after(turns)}"):
            if len(turns) == MAX_DEPTH:
                raise InputError(f"it never finishes: {quoted(answers[0])} is still not found.")
            word = game.guess(reply)
            if not game.rules.allows(word, turns):
                raise InputError(f"{quoted(word)} is not legal in {game.rules.mode} mode.")
        groups: dict[str, list[str]] = {}
        for answer in answers:
            if answer != word:
                groups.setdefault(game.rules.score(word, answer), []).append(answer)
        children = {key: grow((*turns, (word, key)), group) for key, group in groups.items()}
        wins = word in answers
        record.done += wins
        return Node(word, children, not wins, weight=weight_of.get(word) if wins else None)

    with watched(progress) as record:
        record.begin("Tracing", len(game.answers))
        root = grow((), list(game.answers.words))
    search = Provenance("traced", (root.guess,), banned=game.banned)
    return Tree(root, game.rules, lists_of(game), search, answer_stats(root), guesses=game.guesses)


def _after(turns: Turns) -> str:
    rows = " ".join(f"{display(word)} {feedback}" for word, feedback in turns[:ROWS_IN_MESSAGE])
    return f", after {rows}{' ...' * (len(turns) > ROWS_IN_MESSAGE)}" if turns else ""
