"""Turn anyone's strategy into a tree."""

from collections.abc import Callable
from typing import Unpack

from treebuilder.jobs.progress import watched
from treebuilder.jobs.trees import Tree
from treebuilder.model.errors import InputError, naming
from treebuilder.model.feedback import Turns
from treebuilder.model.limits import MAX_DEPTH
from treebuilder.model.spelling import display, quoted
from treebuilder.model.tree import Node, Provenance
from treebuilder.words.games import load_game
from treebuilder.words.lists import tree_in
from treebuilder.words.options import GameOptions
from treebuilder.words.vocabulary import restricted

TURNS_IN_MESSAGE = 6


def trace(
    function: Callable[[list[tuple[str, str]]], str],
    *,
    progress: bool = False,
    **options: Unpack[GameOptions],
) -> Tree:
    """Return the tree that a function plays. It gets the (word, feedback) turns, and gives a word.

    The tree may overrun the limit: `verify` says where.
    """
    if not callable(function):
        raise InputError(
            f"trace takes a function from the turns to a guess, not {quoted(function)}."
        )
    game = restricted(load_game(options), inoffensive=False)  # a bot plays what it likes
    weight_of = game.answers.weight_of if game.answers.weights else {}

    def grow(turns: Turns, answers: list[str]) -> Node:
        reply = function(list(turns))
        with naming(f"The strategy's guess {len(turns) + 1}{_after(turns)}"):
            if len(turns) == MAX_DEPTH:
                raise InputError(f"it never finishes: {quoted(answers[0])} is still not found.")
            word = game.guess(reply)
            game.rules.check_legal(word, turns)
            if turns and not game.is_playable(word):
                raise InputError(f"{quoted(word)} is neither an answer nor a familiar word.")
        groups = game.rules.split(word, (answer for answer in answers if answer != word))
        children = {key: grow((*turns, (word, key)), group) for key, group in groups.items()}
        wins = word in answers
        record.done += wins
        return Node(word, children, not wins, weight=weight_of.get(word) if wins else None)

    with watched(progress) as record:
        record.begin("Tracing", len(game.answers))
        root = grow((), list(game.answers.words))
    return Tree.of(tree_in(game, root, Provenance("traced", (root.guess,))))


def _after(turns: Turns) -> str:
    shown = [f"{display(word)} {feedback}" for word, feedback in turns[:TURNS_IN_MESSAGE]]
    if len(turns) > TURNS_IN_MESSAGE:
        shown.append("...")
    return f", after {' '.join(shown)}" if turns else ""
